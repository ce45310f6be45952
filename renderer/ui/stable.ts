import { computed, type ComputedRef } from 'vue';

/** Keeps its last value while the new one is the same by `isSame`, so that what shows it is not drawn again. */
export function stable<T>(compute: () => T, isSame: (a: T, b: T) => boolean): ComputedRef<T> {
  return computed((previous) => {
    const next = compute();
    return previous !== undefined && isSame(previous, next) ? previous : next;
  });
}

export function sameItems<T>(
  a: readonly T[],
  b: readonly T[],
  isSame: (a: T, b: T) => boolean = Object.is,
): boolean {
  return a.length === b.length && a.every((item, index) => isSame(item, b[index]));
}

/** For two objects of one shape. */
export function sameMembers<T extends object>(a: T, b: T, except?: keyof T): boolean {
  return (Object.keys({ ...a, ...b }) as (keyof T)[]).every((key) => key === except || a[key] === b[key]);
}

export function stableList<T>(
  compute: () => readonly T[],
  isSame?: (a: T, b: T) => boolean,
): ComputedRef<readonly T[]> {
  return stable(compute, (a, b) => sameItems(a, b, isSame));
}
