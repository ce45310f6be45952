/** The part of a Map that a World's indices use. */
export interface Index<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
  delete(key: K): unknown;
}

/** An index that starts out as another one, and takes over each entry when it is first asked for. */
export class Overlay<K, V> implements Index<K, V> {
  private readonly own = new Map<K, V | undefined>();

  constructor(private readonly inherit: (key: K) => V | undefined) {}

  get(key: K): V | undefined {
    if (!this.own.has(key)) this.own.set(key, this.inherit(key));
    return this.own.get(key);
  }

  set(key: K, value: V): void {
    this.own.set(key, value);
  }

  delete(key: K): void {
    this.own.set(key, undefined);
  }
}
