import { computed, type ComputedRef } from 'vue';
import { sameItems } from '../../core/base/same';

/** Keeps its last value while the new one is the same by `isSame`, so that what shows it is not drawn again. */
export function stable<T>(compute: () => T, isSame: (a: T, b: T) => boolean): ComputedRef<T> {
  return computed((previous) => {
    const next = compute();
    return previous !== undefined && isSame(previous, next) ? previous : next;
  });
}

export function stableList<T>(
  compute: () => readonly T[],
  isSame?: (a: T, b: T) => boolean,
): ComputedRef<readonly T[]> {
  return stable(compute, (a, b) => sameItems(a, b, isSame));
}
