/**
 * A value grid as a grid. It is saved as one text for each row, with a symbol for each cell; the legend that says what
 * the symbols stand for is an encoding, like a tilemap's palette. A row that no stroke touched stays the same string,
 * so two states of a grid are compared at a cost that follows the stroke.
 */
import { valueGrid } from '../components';
import { EMPTY_SYMBOL } from '../components/definitions/kiln-grid';
import type { Span } from '../grid';
import { listAt } from '../json/long-list';
import { getKey, isJsonObject, objectAt, withKey, type Json, type JsonObject } from '../json/value';
import type { PathPatch } from '../world';
import { cellValue, readCellValue, type CellRun, type CellValue } from './cells';
import type { Grid, GridCodec } from './grid';

export interface ValueGrid extends Grid {
  readonly rows: readonly string[];
  /** By symbol, the name of its value. */
  readonly legend: Readonly<Record<string, string>>;
}

const SPARE_SYMBOLS = '#~=+*%&@$0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';
const FIRST_IDEOGRAPH = 0x4e00;

const grids = new WeakMap<JsonObject, ValueGrid>();

export function readValueGrid(components: JsonObject): ValueGrid | undefined {
  const payload = getKey(components, valueGrid.type);
  if (!isJsonObject(payload) || !Object.hasOwn(payload, 'rows')) return undefined;
  let grid = grids.get(payload);
  if (!grid) grids.set(payload, (grid = decode(payload)));
  return grid;
}

function decode(payload: JsonObject): ValueGrid {
  const { legend, origin } = valueGrid.read(payload);
  const list = listAt(payload, 'rows');
  const rows = new Array<string>(list.length);
  let columns = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = list.at(index);
    rows[index] = typeof row === 'string' ? row : '';
    columns = Math.max(columns, rows[index].length);
  }
  const values = new Map(Object.entries(legend).map(([symbol, name]) => [symbol, cellValue(name)]));
  const [left, top] = origin;
  const [right, bottom] = [left + columns, top + rows.length];
  return {
    ...{ codec: valueGridCodec, left, top, right, bottom, rows, legend },
    at(column, row) {
      if (column < left || column >= right || row < top || row >= bottom) return undefined;
      return values.get(rows[row - top][column - left]) ?? '';
    },
  };
}

/** The symbol of a value, which is added to `legend` if it has none: its initial, where that is free. */
function symbolFor(legend: Record<string, string>, name: string | undefined): string {
  if (name === undefined) return EMPTY_SYMBOL;
  for (const symbol in legend) if (legend[symbol] === name) return symbol;
  const initial = /^[a-z]/i.exec(name)?.[0] ?? '';
  let symbol = [...initial.toLowerCase(), ...initial.toUpperCase(), ...SPARE_SYMBOLS].find(
    (wanted) => !Object.hasOwn(legend, wanted),
  );
  for (let code = FIRST_IDEOGRAPH; symbol === undefined; code++)
    if (!Object.hasOwn(legend, String.fromCharCode(code))) symbol = String.fromCharCode(code);
  legend[symbol] = name;
  return symbol;
}

/** The members of a `kiln.grid` that hold these cells. */
export function encodeValues(
  columns: number,
  rows: number,
  nameAt: (column: number, row: number) => string | undefined,
): { rows: string[]; legend: Record<string, string> } {
  const legend: Record<string, string> = {};
  const rowAt = (row: number): string =>
    Array.from({ length: columns }, (_, column) => symbolFor(legend, nameAt(column, row))).join('');
  return { rows: Array.from({ length: rows }, (_, row) => rowAt(row)), legend };
}

/** The rows that runs touch, by their number, with the runs painted. `legend` gains the symbols that they need. */
function paintRows(
  rowAt: (row: number) => string,
  left: number,
  legend: Record<string, string>,
  runs: readonly CellRun[],
): Map<number, string> {
  const rows = new Map<number, string[]>();
  const symbols = new Map<CellValue, string>();
  for (const { row, first, last, value } of runs) {
    if (!symbols.has(value)) symbols.set(value, symbolFor(legend, readCellValue(value)?.name));
    if (first > last) continue;
    if (!rows.has(row)) rows.set(row, rowAt(row).split(''));
    rows.get(row)!.fill(symbols.get(value)!, first - left, last + 1 - left);
  }
  return new Map(Array.from(rows, ([row, cells]) => [row, cells.join('')]));
}

export const valueGridCodec: GridCodec = {
  key: valueGrid.type,
  encoding: { [valueGrid.type]: ['rows', 'legend', 'origin'] },
  flips: false,
  read: readValueGrid,

  layout(components) {
    const { left, right, rows } = readValueGrid(components)!;
    const cellSize = valueGrid.of(components)!.cell_size;
    return { kind: 'orthogonal', columns: right - left, rows: rows.length, cellSize };
  },

  patches(components, runs) {
    const { left, top, right, rows, legend: old } = readValueGrid(components)!;
    const legend = { ...old };
    const painted = paintRows(
      (row) => rows[row - top].padEnd(right - left, EMPTY_SYMBOL),
      left,
      legend,
      runs,
    );
    const patches = Array.from(painted, ([row, value]): PathPatch => ({ path: ['rows', row - top], value }));
    if (Object.keys(legend).length > Object.keys(old).length)
      patches.push({ path: ['legend'], value: legend });
    return { [valueGrid.type]: patches };
  },

  write(components, { left, top, right, bottom }, runs): JsonObject {
    const old = readValueGrid(components)!;
    const columns = right - left;
    const margin = EMPTY_SYMBOL.repeat(Math.max(0, old.left - left));
    const rows = Array.from({ length: bottom - top }, (_, index) =>
      (margin + (old.rows[top + index - old.top] ?? '').slice(Math.max(0, left - old.left)))
        .slice(0, columns)
        .padEnd(columns, EMPTY_SYMBOL),
    );
    const legend = { ...old.legend };
    for (const [row, text] of paintRows((at) => rows[at - top], left, legend, runs)) rows[row - top] = text;
    let payload: JsonObject = { ...objectAt(components, [valueGrid.type]), rows };
    if (Object.keys(legend).length > 0) payload = { ...payload, legend };
    payload = withKey<Json>(payload, 'origin', left === 0 && top === 0 ? undefined : [left, top]);
    return { ...components, [valueGrid.type]: payload };
  },

  offset(components, [column, row]) {
    const [width, height] = valueGrid.of(components)!.cell_size;
    return [column * width, -row * height + 0];
  },

  touched(before, after) {
    const [old, now] = [readValueGrid(before)!, readValueGrid(after)!];
    if (old.left !== now.left || old.top !== now.top) return undefined;
    if (Object.entries(old.legend).some(([symbol, name]) => now.legend[symbol] !== name)) return undefined;
    const spans: Span[] = [];
    for (let row = 0; row < now.rows.length; row++) {
      const [was, is] = [old.rows[row] ?? '', now.rows[row]];
      if (was === is) continue;
      let [first, last] = [0, Math.max(was.length, is.length) - 1];
      while (was.charCodeAt(first) === is.charCodeAt(first)) first++;
      while (was.charCodeAt(last) === is.charCodeAt(last)) last--;
      spans.push({ row: now.top + row, first: now.left + first, last: now.left + last });
    }
    return spans;
  },
};
