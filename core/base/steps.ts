/**
 * Work that may be long is a generator, which yields wherever it could stop: the share that is done, or nothing.
 * `finish` runs it in one go, and the editor runs it as a job (`core/session/jobs.ts`), which may pause it or give it up
 * at any yield. So it changes nothing before its last step, or else tidies up in a `finally`.
 */
export type Steps<T = void> = Generator<number | undefined, T, undefined>;

export function finish<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** A part of some work, which takes it from one share of the whole to another. */
export function* stage<T>(from: number, to: number, steps: Steps<T>): Steps<T> {
  try {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      yield step.value === undefined ? undefined : from + step.value * (to - from);
    }
  } finally {
    steps.return(undefined as T);
  }
}

/** Maps items, `perStep` of them to a step. */
export function* mapInSteps<T, R>(
  items: readonly T[],
  map: (item: T, index: number) => R,
  perStep = 1,
): Steps<R[]> {
  const results: R[] = [];
  for (let index = 0; index < items.length; index++) {
    if (index > 0 && index % perStep === 0) yield index / items.length;
    results.push(map(items[index], index));
  }
  return results;
}

/** Visits items that take a few microseconds each. */
export function* eachInSteps<T>(items: readonly T[], visit: (item: T, index: number) => void): Steps {
  for (let index = 0; index < items.length; index++) {
    if (index > 0 && index % SMALL_ITEMS === 0) yield index / items.length;
    visit(items[index], index);
  }
}

/** For items that take a few microseconds each, such as entities. */
export const SMALL_ITEMS = 256;
