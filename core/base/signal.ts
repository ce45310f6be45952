export type Dispose = () => void;

/** One kind of event, with listeners called in the order they were added. */
export class Signal<Args extends readonly unknown[] = []> {
  private listeners: readonly ((...args: Args) => void)[] = [];

  on(listener: (...args: Args) => void): Dispose {
    this.listeners = [...this.listeners, listener];
    return () => {
      this.listeners = this.listeners.filter((other) => other !== listener);
    };
  }

  clear(): void {
    this.listeners = [];
  }

  emit(...args: Args): void {
    for (const listener of this.listeners) listener(...args);
  }
}
