import type { JsonObject } from '../../json/value';
import type { Cells } from '../native/kernel';
import { checkSize } from '../native/kernel';
import type { Ground } from '../native/paths';
import type { Components } from '../project-types';
import type { ImportedSheet } from './builder';
import { decode, encode } from './codes';
import type { Grid, GridCell, GridRegion, MapSettings, WalkOptions } from './grid-types';
import { compute, positive } from './host';
import { paletteFor, withTiles } from './tilemaps';

type Options<Method extends 'step' | 'collapse', Value> = Parameters<Grid<Value>[Method]>[0];

export class CodedGrid<Value> implements Grid<Value>, Cells {
  constructor(
    readonly columns: number,
    readonly rows: number,
    public data: Float64Array,
  ) {}

  get(column: number, row: number): Value | undefined {
    if (!(column >= 0 && row >= 0 && column < this.columns && row < this.rows)) return undefined;
    return decode(this.data[(row | 0) * this.columns + (column | 0)]) as Value;
  }

  set(column: number, row: number, value: Value): this {
    if (column >= 0 && row >= 0 && column < this.columns && row < this.rows)
      this.data[(row | 0) * this.columns + (column | 0)] = encode(value);
    return this;
  }

  clone(): Grid<Value> {
    return this.like(this.data.slice());
  }

  map<Other>(change: (value: Value, column: number, row: number) => Other): Grid<Other> {
    const { columns, rows, data } = this;
    return createGrid<Other>(columns, rows, (column, row) =>
      change(decode(data[row * columns + column]) as Value, column, row),
    );
  }

  fill(value: Value, area?: Parameters<Grid['fill']>[1]): this {
    const { column = 0, row = 0, columns = this.columns, rows = this.rows } = area ?? {};
    const within = (at: number, most: number): number => Math.max(0, Math.min(most, Math.floor(at)));
    const [left, right] = [within(column, this.columns), within(column + columns, this.columns)];
    const [code, bottom] = [encode(value), within(row + rows, this.rows)];
    for (let at = within(row, this.rows); at < bottom; at++)
      this.data.fill(code, at * this.columns + left, at * this.columns + right);
    return this;
  }

  border(value: Value, width = 1): this {
    const { columns, rows } = this;
    for (const row of [0, rows - width]) this.fill(value, { column: 0, row, columns, rows: width });
    for (const column of [0, columns - width]) this.fill(value, { column, row: 0, columns: width, rows });
    return this;
  }

  replace(from: Value, to: Value): this {
    return this.become(compute('replace', { from: encode(from), to: encode(to) }, this));
  }

  sprinkle(value: Value, chance: number, key = ''): this {
    return this.become(compute('sprinkle', { code: encode(value), chance, key }, this));
  }

  threshold<Other>(level: number, below: Other, above: Other): Grid<Other> {
    const args = { level: encode(level), below: encode(below), above: encode(above) };
    return this.like(compute('threshold', args, this).data);
  }

  step(rule: Options<'step', Value>): this {
    if (!(rule && 'alive' in rule && 'dead' in rule))
      throw new TypeError('step() needs the values that count as alive and as dead');
    const { born = [5, 6, 7, 8], survive = [4, 5, 6, 7, 8], passes = 1 } = rule;
    const [alive, dead, edgeAlive] = [encode(rule.alive), encode(rule.dead), rule.edge !== 'dead'];
    return this.become(compute('step', { alive, dead, born, survive, passes, edgeAlive }, this));
  }

  count(value: Value): number {
    return compute('count', { code: encode(value) }, this).value;
  }

  find(value: Value): GridCell[] {
    const found: GridCell[] = [];
    for (const { column, row, length } of this.strips(value))
      for (let at = column; at < column + length; at++) found.push([at, row]);
    return found;
  }

  strips(value: Value): ReturnType<Grid['strips']> {
    const { data } = compute('strips', { code: encode(value) }, this);
    const found = [];
    for (let at = 0; at < data.length; at += 3)
      found.push({ column: data[at] | 0, row: data[at + 1] | 0, length: data[at + 2] | 0 });
    return found;
  }

  floodFill(cell: GridCell, value: Value, { diagonal = false } = {}): number {
    const answer = compute('floodFill', { start: this.indexOf(cell), code: encode(value), diagonal }, this);
    this.become(answer);
    return answer.value;
  }

  regions(value: Value, { diagonal = false } = {}): GridRegion[] {
    const { value: found, data } = compute('regions', { code: encode(value), diagonal }, this);
    return found.map(([from, size, left, top, right, bottom]) => {
      let cells: GridCell[] | undefined;
      const listed = (count: number): GridCell[] => this.cellsAt(data.subarray(from, from + count));
      return {
        ...{ size, left, top, right, bottom, first: listed(1)[0] },
        get cells() {
          return (cells ??= listed(size));
        },
      };
    });
  }

  distanceField(from: Value | readonly GridCell[], options?: WalkOptions<Value>): Grid<number> {
    const source = Array.isArray(from)
      ? { starts: from.map((cell: GridCell) => this.indexOf(cell)) }
      : { code: encode(from) };
    return this.like(compute('distanceField', { ...source, ...groundOf(options) }, this).data);
  }

  findPath(from: GridCell, to: GridCell, options?: WalkOptions<Value>): GridCell[] | undefined {
    const ends = { start: this.indexOf(from), goal: this.indexOf(to) };
    const { data } = compute('findPath', { ...ends, ...groundOf(options) }, this);
    return data.length > 0 ? this.cellsAt(data) : undefined;
  }

  collapse(options: Options<'collapse', Value>): Grid<Value> {
    const { columns, rows, size = 2, wrap = false, key = '' } = options;
    const fixed = (options.fixed ?? []).map(([x, y, value]) => [x | 0, y | 0, encode(value)] as const);
    return new CodedGrid(
      columns,
      rows,
      compute('collapse', { columns, rows, size, wrap, key, fixed }, this).data,
    );
  }

  toTilemap(...[map, spriteOf]: Parameters<Grid<Value>['toTilemap']>): ReturnType<Grid['toTilemap']> {
    const names = this.namesOf(spriteOf);
    const palette = paletteFor(
      names.map(([, name]) => name),
      map.palette,
    );
    return withTiles(
      { ...map, palette },
      this,
      names.map(([code, name]) => [code, palette.indexOf(name)]),
    );
  }

  /** The codes in the grid that have a name. */
  namesOf(nameOf: (value: Value) => unknown = (value) => value): [code: number, name: string][] {
    return compute('distinct', null, this).value.flatMap((code): [number, string][] => {
      const name = nameOf(decode(code) as Value);
      return typeof name === 'string' ? [[code, name]] : [];
    });
  }

  /** Its rows, for the console and for payloads. */
  toJSON(): Value[][] {
    const { columns, data } = this;
    const rowAt = (row: number): Float64Array => data.subarray(row * columns, (row + 1) * columns);
    return Array.from({ length: this.rows }, (_, row) => Array.from(rowAt(row), decode) as Value[]);
  }

  private like<Other>(data: Float64Array): Grid<Other> {
    return new CodedGrid(this.columns, this.rows, data);
  }

  private become({ data }: { data: Float64Array }): this {
    this.data = data;
    return this;
  }

  private indexOf(cell: GridCell): number {
    const { columns, rows } = this;
    if (!(cell?.[0] >= 0 && cell[1] >= 0 && cell[0] < columns && cell[1] < rows))
      throw new RangeError(
        `${JSON.stringify(cell)} is not a [column, row] of this ${columns} by ${rows} grid`,
      );
    return (cell[1] | 0) * columns + (cell[0] | 0);
  }

  private cellsAt(indices: Float64Array): GridCell[] {
    return Array.from(indices, (at) => [(at | 0) % this.columns, (at / this.columns) | 0]);
  }
}

function groundOf<Value>({ through, costs, diagonal = false }: WalkOptions<Value> = {}): Ground {
  if (!through && !costs) return { diagonal };
  const all = [...(through ?? []).map((value) => [value, 1] as const), ...(costs ?? [])];
  const passable = all.filter(([, cost]) => cost !== Infinity);
  return { diagonal, costs: passable.map(([value, cost]) => [encode(value), positive(cost, 'A cost')]) };
}

/** A grid full of one value, 0 unless given, or of what a function gives for each cell. */
export function createGrid<Value = number>(
  columns: number,
  rows: number,
  fill: Value | ((column: number, row: number) => Value) = 0 as Value,
): Grid<Value> {
  checkSize(columns, rows);
  const data = new Float64Array(columns * rows);
  if (typeof fill !== 'function') return new CodedGrid(columns, rows, data.fill(encode(fill)));
  const valueAt = fill as (column: number, row: number) => Value;
  for (let row = 0, at = 0; row < rows; row++)
    for (let column = 0; column < columns; column++) data[at++] = encode(valueAt(column, row));
  return new CodedGrid(columns, rows, data);
}

/** A grid of the characters of some lines of text. Short lines end in spaces. */
export function gridFrom(text: string | readonly string[]): Grid<string>;
/** A grid of a list of rows. */
export function gridFrom<Value>(rows: readonly (readonly Value[])[]): Grid<Value>;
/** A copy of an entity's `tiles`, such as a sample that you have painted. */
export function gridFrom<Value>(tiles: {
  readonly columns: number;
  readonly rows: number;
  get(column: number, row: number): Value;
}): Grid<Value>;
export function gridFrom(
  source: string | readonly Iterable<unknown>[] | Pick<Grid<unknown>, 'columns' | 'rows' | 'get'>,
): Grid<unknown> {
  if (typeof source === 'string') return gridFrom(source.replace(/^\n|\n$/g, '').split('\n'));
  if (!source) throw new TypeError(`gridFrom() needs text, rows or an entity's tiles, not ${source}`);
  if ('get' in source)
    return createGrid(source.columns, source.rows, (x: number, y: number) => source.get(x, y));
  const rows = source.map((row) => [...row]);
  const columns = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const blank = typeof source[0] === 'string' ? ' ' : null;
  return createGrid(columns, rows.length, (column: number, row: number) => rows[row][column] ?? blank);
}

/** A grid of `noise(column / size, row / size, options)`. Features are about `size` cells wide: 8 unless given. */
export function noiseGrid(
  columns: number,
  rows: number,
  options: { size?: number; octaves?: number; layer?: number } = {},
): Grid<number> {
  const { size = 8, octaves = 1, layer = 0 } = options;
  const empty = createGrid(columns, rows) as CodedGrid<number>;
  const { data } = compute('fillNoise', { size: positive(size, 'size'), octaves, layer }, empty);
  return new CodedGrid(columns, rows, data);
}

/**
 * The components of a tilemap on which each text in `grid` is painted as the terrain of that name, joined up as
 * the terrain brush would. Other cells are empty. Name the `set` if several of the sheet's have such a terrain.
 */
export function paintTerrain(
  grid: Grid<unknown>,
  options: MapSettings & { sheet: ImportedSheet; set?: string; stagger?: object },
): Components {
  const { sheet, set, stagger, ...map } = options;
  if (!(grid instanceof CodedGrid)) throw new TypeError('paintTerrain() needs a grid, as createGrid() makes');
  if (typeof sheet !== 'object') throw new TypeError('paintTerrain() needs a sheet: import the .sheet file');
  const { columns, rows } = grid;
  const extras = stagger ? { stagger } : {};
  const components = { 'sindri.tilemap': { ...map, columns, rows }, 'kiln.tilemap': extras } as JsonObject;
  const saved = { ...sheet, names: undefined, tiles: undefined };
  const { value, data } = compute('terrain', { sheet: saved, set, components, names: grid.namesOf() }, grid);
  const palette = value.map(([frame]) => frame);
  const flips = value.some(([, turns]) => turns > 0) && { flips: value.map(([, turns]) => turns) };
  return {
    'sindri.tilemap': withTiles(
      { ...map, palette },
      { columns, rows, data },
      value.map((_, at) => [at, at]),
    ),
    ...((flips || stagger) && { 'kiln.tilemap': { ...extras, ...flips } }),
  };
}
