/**
 * A digest and a count of a grid's cells. Both are sums over the cells, so after a stroke they follow from those
 * before it, and only the first look at a grid reads all of it.
 */
import { eachCell, gridOf, type CellChange, type CellValue } from '../../fields';
import type { JsonObject } from '../../json/value';
import { hash } from '../../voxel/noise';
import { digest } from '../keys';

export interface Summary {
  low: number;
  high: number;
  /** Of the cells that are not empty. */
  count: number;
}

const summaries = new WeakMap<JsonObject, Summary>();

function adder(summary: Summary): (column: number, row: number, value: CellValue, sign: 1 | -1) => void {
  const seeds = new Map<CellValue, number>();
  return (column, row, value, sign) => {
    if (value === '') return;
    let seed = seeds.get(value);
    if (seed === undefined) seeds.set(value, (seed = parseInt(digest(value).slice(0, 7), 36)));
    summary.low = (summary.low + sign * hash(seed, column, row, 0) * 2 ** 32) >>> 0;
    summary.high = (summary.high + sign * hash(seed, column, row, 1) * 2 ** 32) >>> 0;
    summary.count += sign;
  };
}

export function summaryOf(components: JsonObject): Readonly<Summary> {
  let summary = summaries.get(components);
  if (summary) return summary;
  summaries.set(components, (summary = { low: 0, high: 0, count: 0 }));
  const [grid, add] = [gridOf(components)!, adder(summary)];
  for (let row = grid.top; row < grid.bottom; row++)
    for (let column = grid.left; column < grid.right; column++) add(column, row, grid.at(column, row)!, 1);
  return summary;
}

/** Spares `after` the first look, if `before` has had it. */
export function carrySummary(before: JsonObject, after: JsonObject, change: CellChange | undefined): void {
  if (!summaries.has(before) || summaries.has(after)) return;
  const summary = { ...summaries.get(before)! };
  const add = adder(summary);
  for (const cell of eachCell(change?.was ?? {})) add(...cell, -1);
  for (const cell of eachCell(change?.value ?? {})) add(...cell, 1);
  summaries.set(after, summary);
}
