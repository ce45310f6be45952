/**
 * Edits of a grid's cells, in the form that notes, pins and overrides save. A cell goes by its column and row from
 * the grid's stable origin, and holds a name and its flips, so a patch means the same whatever becomes of the grid
 * under it. Each row is one text of runs, such as `"7": "2..8=water 10=lava/5 11="`: a diff shows a row to a line,
 * and an edit reads only the rows that it touches. Whatever is malformed reads as absent.
 */
import { checkLimit } from '../base/limits';
import { readingOrder, type Area } from '../grid/area';
import { isEmptyObject, isJsonObject, type Json, type JsonObject } from '../json/value';

/** A name, then `/` and the flips if there are any. An empty cell is `''`. Equal cells have equal values. */
export type CellValue = string;

/** Rows by their number. It also has those of `EDGES` that were set by hand rather than by painting. */
export type CellPatch = JsonObject;

export const EDGES = ['left', 'top', 'right', 'bottom'] as const;

/** `right` and `bottom` lie outside. */
export type CellBounds = Readonly<Record<(typeof EDGES)[number], number>>;

export interface CellRun {
  readonly row: number;
  readonly first: number;
  readonly last: number;
  readonly value: CellValue;
}

export type CellEntry = readonly [column: number, row: number, value: CellValue];

const ESCAPES: Readonly<Record<string, string>> = { '%': '%25', ' ': '%20', '/': '%2F' };

export function cellValue(name: string, flips = 0): CellValue {
  const escaped = name.replace(/[% /]/g, (character) => ESCAPES[character]);
  return flips === 0 && name !== '' ? escaped : `${escaped}/${flips}`;
}

export function readCellValue(value: CellValue): { name: string; flips: number } | null {
  if (value === '') return null;
  const [name, flips] = value.split('/');
  return { name: name.replace(/%(25|20|2F)/g, decodeURIComponent), flips: Number(flips) & 31 };
}

export function asCellPatch(value: Json | undefined): CellPatch {
  return isJsonObject(value) ? value : {};
}

export function edgesOf(patch: CellPatch): Partial<CellBounds> {
  return Object.fromEntries(
    EDGES.flatMap((edge) => (Number.isInteger(patch[edge]) ? [[edge, patch[edge]]] : [])),
  );
}

function rowsOf(patch: CellPatch): number[] {
  return Object.keys(patch)
    .filter((key) => /^(0|-?[1-9]\d{0,8})$/.test(key))
    .map(Number)
    .sort((a, b) => a - b);
}

function runsIn(text: Json | undefined, row: number): CellRun[] {
  if (typeof text !== 'string') return [];
  return Array.from(text.matchAll(/(?<![^ ])(-?\d{1,9})(?:\.\.(-?\d{1,9}))?=([^ ]*)/g), (match) => ({
    row,
    first: Number(match[1]),
    last: Number(match[2] ?? match[1]),
    value: match[3],
  })).filter(({ first, last }) => first <= last);
}

/** From the top row down. */
export function cellRuns(patch: CellPatch): CellRun[] {
  return rowsOf(patch).flatMap((row) => runsIn(patch[row], row));
}

export function* eachCell(patch: CellPatch): Generator<CellEntry> {
  checkLimit('tiles', countCells(patch));
  for (const { row, first, last, value } of cellRuns(patch))
    for (let column = first; column <= last; column++) yield [column, row, value];
}

/** Panels count after every stroke, when all but a few rows are as they were. */
const countsByRow = new Map<Json, number>();
const REMEMBERED_ROWS = 20_000;

export function countCells(patch: CellPatch): number {
  if (countsByRow.size > REMEMBERED_ROWS) countsByRow.clear();
  let total = 0;
  for (const row of rowsOf(patch)) {
    const text = patch[row];
    if (!countsByRow.has(text)) countsByRow.set(text, lengthOf(runsIn(text, row)));
    total += countsByRow.get(text)!;
  }
  return total;
}

function lengthOf(runs: readonly CellRun[]): number {
  return runs.reduce((sum, { first, last }) => sum + last - first + 1, 0);
}

/** `42 cells`, or what else the patch does. */
export function describeCells(patch: CellPatch): string {
  const count = countCells(patch);
  if (count === 0) return isEmptyObject(edgesOf(patch)) ? 'no cells' : 'another size';
  return `${count.toLocaleString('en')} ${count === 1 ? 'cell' : 'cells'}`;
}

/** The runs of equal values that `valueAt` gives over an area. Undefined leaves a cell out. */
export function runsOver(
  area: Area,
  valueAt: (column: number, row: number) => CellValue | undefined,
): CellRun[] {
  const runs: CellRun[] = [];
  for (const { row, first, last } of area) {
    let start = first;
    let value = valueAt(first, row);
    for (let column = first + 1; column <= last + 1; column++) {
      const next = column <= last ? valueAt(column, row) : undefined;
      if (next === value) continue;
      if (value !== undefined) runs.push({ row, first: start, last: column - 1, value });
      start = column;
      value = next;
    }
  }
  return runs;
}

/** What `valueAt` gives over an area, made a span at a time. */
export function patchOver(area: Area, valueAt: Parameters<typeof runsOver>[1]): CellPatch {
  const patch: Record<string, string> = {};
  for (const span of area) addRuns(patch, runsOver([span], valueAt));
  return patch;
}

/** Of two entries for one cell, the later holds. */
export function cellPatch(cells: Iterable<CellEntry>, edges: Partial<CellBounds> = {}): CellPatch {
  const runs = Array.from(cells, ([column, row, value]) => ({ row, first: column, last: column, value }));
  runs.sort(readingOrder);
  const isLast = (run: CellRun, at: number): boolean =>
    !runs[at + 1] || readingOrder(run, runs[at + 1]) !== 0;
  return { ...edges, ...runsPatch(runs.filter(isLast)) };
}

/** Like `cellPatch`, for runs that do not overlap. */
export function runsPatch(runs: readonly CellRun[]): CellPatch {
  const patch: Record<string, string> = {};
  addRuns(patch, runs.toSorted(readingOrder));
  return patch;
}

/** Appends runs, which lie to the right of what their rows hold so far. */
export function addRuns(patch: Record<string, string>, sorted: readonly CellRun[]): void {
  let texts: string[] = [];
  for (let at = 0; at < sorted.length; at++) {
    const { row, first, value } = sorted[at];
    const continues = (next?: CellRun): boolean =>
      next?.row === row && next.value === value && next.first === sorted[at].last + 1;
    while (continues(sorted[at + 1])) at++;
    texts.push(`${first}${sorted[at].last > first ? `..${sorted[at].last}` : ''}=${value}`);
    if (sorted[at + 1]?.row === row) continue;
    patch[row] = (row in patch ? `${patch[row]} ` : '') + texts.join(' ');
    texts = [];
  }
}

type Decision = <T>(own: T | undefined, others: T) => T | undefined;

/** Cuts a row wherever a run begins or ends, and decides each piece. Where runs overlap, the later holds. */
function combineRuns(row: number, own: CellRun[], others: CellRun[], decide: Decision): CellRun[] {
  const cuts = Int32Array.from(
    new Set([...own, ...others].flatMap(({ first, last }) => [first, last + 1])),
  ).sort();
  const places = new Map(Array.from(cuts, (column, at) => [column, at]));
  const [mine, theirs] = [own, others].map((runs) => {
    const values = new Array<CellValue | undefined>(cuts.length).fill(undefined);
    for (const { first, last, value } of runs) values.fill(value, places.get(first), places.get(last + 1));
    return values;
  });
  return theirs.flatMap((other, at) => {
    const value = other === undefined ? mine[at] : decide(mine[at], other);
    return value === undefined ? [] : { row, first: cuts[at], last: cuts[at + 1] - 1, value };
  });
}

/** `patch` with each cell and edge that `other` names decided again. Undefined takes it out. */
export function combineCells(patch: CellPatch, other: CellPatch, decide: Decision): CellPatch {
  const result: Record<string, Json> = { ...patch };
  for (const row of rowsOf(other)) {
    const text = runsPatch(combineRuns(row, runsIn(patch[row], row), runsIn(other[row], row), decide))[row];
    if (text === undefined) delete result[row];
    else result[row] = text;
  }
  for (const [edge, at] of Object.entries(edgesOf(other))) {
    const decided = decide<Json>(patch[edge], at);
    if (decided === undefined) delete result[edge];
    else result[edge] = decided;
  }
  return result;
}

/** One patch that does what `under` and then `over` do. An edge of `over` crops the cells of `under`. */
export function overlayCells(under: CellPatch, over: CellPatch): CellPatch {
  if (isEmptyObject(under)) return over;
  const edges = edgesOf(over);
  const kept = isEmptyObject(edges)
    ? under
    : { ...edgesOf(under), ...runsPatch(runsWithin(soundRuns(under), edges)) };
  return combineCells(kept, over, (_, value) => value);
}

/** A patch that was written by hand may name a cell twice. */
function soundRuns(patch: CellPatch): CellRun[] {
  return rowsOf(patch).flatMap((row) => combineRuns(row, runsIn(patch[row], row), [], () => undefined));
}

export function runsWithin(
  runs: readonly CellRun[],
  { left = -Infinity, top = -Infinity, right = Infinity, bottom = Infinity }: Partial<CellBounds>,
): CellRun[] {
  return runs
    .map((run) => ({ ...run, first: Math.max(run.first, left), last: Math.min(run.last, right - 1) }))
    .filter(({ row, first, last }) => row >= top && row < bottom && first <= last);
}

export function withoutCells(patch: CellPatch, taken: CellPatch): CellPatch {
  return combineCells(patch, taken, () => undefined);
}

/** The part of `patch` that concerns the cells and edges of `mask`. */
export function cellsWithin(patch: CellPatch, mask: CellPatch): CellPatch {
  const near = Object.fromEntries(
    Object.keys(mask).flatMap((key) => (key in patch ? [[key, patch[key]]] : [])),
  );
  return withoutCells(near, withoutCells(near, mask));
}

/** Gives cells other names, where `rename` answers. Returns `patch` itself if it never does. */
export function renameCells(patch: CellPatch, rename: (name: string) => string | undefined): CellPatch {
  const renamed = new Map<CellValue, CellValue>();
  for (const value of new Set(cellRuns(patch).map((run) => run.value))) {
    const cell = readCellValue(value);
    const name = cell ? rename(cell.name) : undefined;
    if (name !== undefined && name !== cell!.name) renamed.set(value, cellValue(name, cell!.flips));
  }
  if (renamed.size === 0) return patch;
  const runs = soundRuns(patch).map((run) => ({ ...run, value: renamed.get(run.value) ?? run.value }));
  return { ...edgesOf(patch), ...runsPatch(runs) };
}
