/**
 * Long lists that are values like any other, and yet cheap to change: a painted cell must not copy a million.
 *
 * A patched list stands behind a getter in its object, as a version. Only the newest version holds the array; an older
 * one holds what its successor overwrote. So each keeps its items for good, and nobody has to say what they keep.
 * Reading the member hands out a real array, which the next patch must then copy. `listAt` and `getPath` read without
 * that cost: forgetting them is slow, never wrong.
 */
import type { Json, JsonArray, JsonObject } from './value';

/** What a list and a version of one have in common. */
export interface ListView {
  readonly length: number;
  at(index: number): Json | undefined;
}

export class ListVersion implements ListView {
  readonly length: number;
  private state:
    | { readonly items: JsonArray; readonly shared: boolean }
    | { readonly next: ListVersion; readonly overwritten: ReadonlyMap<number, Json> };

  /** `shared` says that something else sees `items`. */
  constructor(items: JsonArray, shared = true) {
    this.length = items.length;
    this.state = { items, shared };
  }

  at(index: number): Json | undefined {
    let { state } = this;
    for (; 'next' in state; state = state.next.state) {
      if (state.overwritten.has(index)) return state.overwritten.get(index);
    }
    return state.items[index];
  }

  /** The array, if this is the newest version. It must not be kept. */
  peek(): JsonArray | undefined {
    return 'items' in this.state ? this.state.items : undefined;
  }

  toArray(): JsonArray {
    const items = 'items' in this.state ? this.state.items : this.copy();
    this.state = { items, shared: true };
    return items;
  }

  with(writes: ReadonlyMap<number, Json>): ListVersion {
    if (writes.size === 0) return this;
    const own = 'items' in this.state && !this.state.shared ? (this.state.items as Json[]) : undefined;
    const items = own ?? this.copy();
    const overwritten = new Map<number, Json>();
    for (const [index, value] of writes) {
      overwritten.set(index, items[index]);
      items[index] = value;
    }
    const next = new ListVersion(items, false);
    if (own) this.state = { next, overwritten };
    return next;
  }

  private copy(): Json[] {
    const since: ReadonlyMap<number, Json>[] = [];
    let { state } = this;
    for (; 'next' in state; state = state.next.state) since.push(state.overwritten);
    const items = state.items.slice();
    for (const overwritten of since.reverse()) for (const [index, value] of overwritten) items[index] = value;
    return items;
  }
}

/** The first index after `start`, and `end` at most, whose item is not the very same. */
export function sameUntil(list: ListView, start: number, end: number): number {
  const items = list instanceof ListVersion ? list.peek() : (list as JsonArray);
  if (items) return sameItemsUntil(items, start, end);
  let index = start + 1;
  for (const item = list.at(start); index < end && list.at(index) === item;) index++;
  return index;
}

/** Small, so that it is compiled early in the first fill. */
function sameItemsUntil(items: JsonArray, start: number, end: number): number {
  const item = items[start];
  let index = start + 1;
  while (index < end && items[index] === item) index++;
  return index;
}

const versions = new WeakMap<object, Map<string, ListVersion>>();

/** The members of an object that are versions, if it has any. */
export function versionsIn(object: object): ReadonlyMap<string, ListVersion> | undefined {
  return versions.get(object);
}

/** For an object that is still being built. */
export function setVersion(object: object, key: string, version: ListVersion): void {
  versions.set(object, (versions.get(object) ?? new Map<string, ListVersion>()).set(key, version));
  Object.defineProperty(object, key, { enumerable: true, get: () => version.toArray() });
}

/** A member of a payload, or of what a definition has read from one, item by item. Empty if it is no list. */
export function listAt<K extends string>(
  object: Readonly<Record<K, unknown>> | JsonObject,
  key: K,
): ListView {
  const list = versions.get(object)?.get(key) ?? object[key];
  return list instanceof ListVersion || Array.isArray(list) ? (list as ListView) : [];
}
