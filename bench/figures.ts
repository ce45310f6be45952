/** Named measurements from one run of one case. */
export type Figures = Record<string, number>;

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

export function medians(runs: readonly Figures[]): Figures {
  return Object.fromEntries(Object.keys(runs[0]).map((name) => [name, median(runs.map((run) => run[name]))]));
}

export async function timed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of `count` samples, taken one after another. */
export async function sample(count: number, take: (index: number) => Promise<number>): Promise<number> {
  const samples: number[] = [];
  while (samples.length < count) samples.push(await take(samples.length));
  return median(samples);
}

/** A figure for work that was not done would be worthless, so every case checks its result. */
export function check(condition: unknown, claim: string): asserts condition {
  if (!condition) throw new Error(`The benchmark expected that ${claim}.`);
}
