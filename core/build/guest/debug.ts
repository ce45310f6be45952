/** What a builder says about itself: the console, and drawings over the viewport. None of it is saved. */
import type { Vec2, Vec3 } from '../../math/transform';
import type { Color, ScriptConsole } from './builder';
import { FIRST_CODE, CODED } from './codes';
import { CodedGrid } from './grid';
import type { Grid } from './grid-types';
import { callStack, host } from './host';

const MAX_LOGS = 500;
const MAX_TABLE = { rows: 100, columns: 40 };
const MAX_DRAWINGS = 20_000;
const MAX_DRAWN_CELLS = 1024 * 1024;
const { stringify } = JSON;

export function show(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return stringify(value instanceof Map || value instanceof Set ? [...value] : value);
  } catch {
    return Object.prototype.toString.call(value);
  }
}

let logged = 0;

function print(level: string, text: () => string): void {
  if (++logged <= MAX_LOGS) host.log(level, text(), callStack());
  else if (logged === MAX_LOGS + 1) host.log('warn', `Only the first ${MAX_LOGS} lines are shown.`, '');
}

const logAs =
  (level: string) =>
  (...values: unknown[]): void =>
    print(level, () => values.map(show).join(' '));

/** Tabs between cells and line breaks between rows, under a header. */
function tableOf(data: object, wanted?: readonly string[]): string {
  const listed = data instanceof CodedGrid ? data.toJSON() : data instanceof Set ? [...data] : data;
  const all: [unknown, unknown][] = listed instanceof Map ? [...listed] : Object.entries(listed);
  const rows = all
    .slice(0, MAX_TABLE.rows)
    .map(([key, row]) => [key, typeof row === 'object' && row ? row : { value: row }] as const);
  const names = (wanted ?? [...new Set(rows.flatMap(([, row]) => Object.keys(row)))]).slice(
    0,
    MAX_TABLE.columns,
  );
  const cells = rows.map(([key, row]) => [
    key,
    ...names.map((name) => (name in row ? Reflect.get(row, name) : '')),
  ]);
  if (all.length > rows.length) cells.push([`${all.length - rows.length} more`]);
  const cellText = (cell: unknown): string => show(cell).replace(/\s/g, ' ').slice(0, 200);
  return [['', ...names], ...cells].map((row) => row.map(cellText).join('\t')).join('\n');
}

export const console: ScriptConsole = {
  log: logAs('log'),
  info: logAs('log'),
  debug: logAs('log'),
  warn: logAs('warn'),
  error: logAs('error'),
  table: (data, columns) =>
    typeof data === 'object' && data ? print('table', () => tableOf(data, columns)) : console.log(data),
};

/** Drawings in the target's space, which the viewport shows while the target is selected. They are never saved. */
export interface DebugDrawing {
  /** A colour is a CSS one, such as "red", or four numbers. */
  point(position: Vec2 | Vec3, color?: string | Color): void;
  line(from: Vec2 | Vec3, to: Vec2 | Vec3, color?: string | Color): void;
  line(points: readonly Vec2[], color?: string | Color): void;
  box(centre: Vec2 | Vec3, size: number | Vec2, color?: string | Color): void;
  label(position: Vec2 | Vec3, text: unknown, color?: string | Color): void;
  /** Colours the cells by value, and shows the values close up. `position` is the top left corner, as for a tilemap. */
  grid(grid: Grid<unknown>, options?: { position?: Vec2 | Vec3; cellSize?: number | Vec2 }): void;
}

let drawn = 0;
let drawnCells = 0;

function pairOf(value: unknown, what: string): Vec2 {
  const [x, y] = Array.isArray(value) ? (value as number[]) : [];
  if (Number.isFinite(x) && Number.isFinite(y)) return [x, y];
  throw new TypeError(`debug needs ${what} such as [3, 4], not ${show(value)}`);
}

const pointOf = (value: unknown): Vec2 => pairOf(value, 'a point');
const sizeOf = (value: unknown): Vec2 => pairOf(typeof value === 'number' ? [value, value] : value, 'a size');

function draw(kind: string, points: readonly unknown[], rest: object, cells?: ArrayBufferLike): void {
  if (++drawn <= MAX_DRAWINGS) host.draw(stringify({ kind, points: points.map(pointOf), ...rest }), cells);
  else if (drawn === MAX_DRAWINGS + 1) console.warn(`Only the first ${MAX_DRAWINGS} drawings are shown.`);
}

/** Draws over the viewport while the builder's target is selected. */
export const debug: DebugDrawing = {
  point: (position, color) => draw('point', [position], { color }),
  line(from: readonly unknown[], second?: unknown, third?: unknown) {
    if (typeof from?.[0] === 'number') draw('line', [from, second], { color: third });
    else draw('line', from, { color: second });
  },
  box: (centre, size, color) => draw('box', [centre], { size: sizeOf(size), color }),
  label: (position, text, color) => draw('label', [position], { text: show(text).slice(0, 200), color }),
  grid(grid, { position = [0, 0], cellSize = 1 } = {}) {
    if (!(grid instanceof CodedGrid)) throw new TypeError('debug.grid() needs a grid, as createGrid() makes');
    if ((drawnCells += grid.data.length) > MAX_DRAWN_CELLS)
      return console.warn('This grid is not shown: a run can draw 1024 by 1024 cells in all.');
    const names = Object.fromEntries(CODED.slice(0, 1000).map((value, at) => [FIRST_CODE + at, show(value)]));
    draw('grid', [position], { size: sizeOf(cellSize), columns: grid.columns, names }, grid.data.buffer);
  },
};
