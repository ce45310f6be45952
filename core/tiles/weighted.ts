/** One of `choices`, as often as its weight says, and always the same for one cell and seed. None if all weigh 0. */
export function weightedPick<T extends { readonly weight: number }>(
  choices: readonly T[],
  column: number,
  row: number,
  seed = 0,
): T | undefined {
  let hash = Math.imul(column, 0x9e3779b1) ^ Math.imul(row, 0x85ebca77) ^ seed;
  for (const factor of [0x7feb352d, 0x846ca68b, 1]) hash = Math.imul(hash ^ (hash >>> 16), factor);
  let left = ((hash >>> 0) / 2 ** 32) * choices.reduce((sum, { weight }) => sum + weight, 0);
  return choices.find(({ weight }) => (left -= weight) < 0);
}
