const GROUPED = new Intl.NumberFormat('en');

/** Such as "1 file" or "1,200 files". */
export function countOf(count: number, one: string, many = `${one}s`): string {
  return `${GROUPED.format(count)} ${count === 1 ? one : many}`;
}
