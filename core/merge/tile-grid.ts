import { LIMITS } from '../base/limits';
import { isJsonArray, isJsonObject, numberOf, type Json, type JsonObject } from '../json/value';
import type { Maybe, Versions } from './types';

export const EMPTY_CELL = -1;

/** In cells, from the top left of the common ancestor. `right` and `bottom` lie outside. */
export interface Bounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Numbers every sprite and flip that any version uses, so that cells compare across palettes. */
export class TileMeanings {
  readonly all: { readonly name: string; readonly flip: number }[] = [];
  private readonly numbers = new Map<string, number>();

  numberOf(name: string, flip: number): number {
    const key = `${flip} ${name}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.all.push({ name, flip }) - 1);
    return this.numbers.get(key)!;
  }

  describe(meaning: number): string {
    if (meaning === EMPTY_CELL) return 'empty';
    const { name, flip } = this.all[meaning];
    return flip === 0 ? JSON.stringify(name) : `${JSON.stringify(name)} (flipped)`;
  }
}

/** One version of a tilemap, with meanings in place of palette indices. */
export class TileGrid {
  static readonly NONE = new TileGrid(0, 0, [], []);

  constructor(
    readonly columns: number,
    readonly rows: number,
    readonly palette: readonly number[],
    private readonly tiles: readonly (number | null)[],
    readonly left = 0,
    readonly top = 0,
  ) {}

  /** Undefined if the payloads are not a well-formed tilemap. */
  static read(tilemap: Maybe, extras: Maybe, meanings: TileMeanings): TileGrid | undefined {
    if (!isJsonObject(tilemap)) return undefined;
    const { columns, rows, palette, tiles } = tilemap;
    if (!isCount(columns) || !isCount(rows) || !isJsonArray(palette) || !isJsonArray(tiles)) return undefined;
    const isTile = (tile: Json): tile is number | null =>
      tile === null || (isCount(tile) && tile < palette.length);
    if (tiles.length !== columns * rows || !tiles.every(isTile)) return undefined;
    if (!palette.every((name) => typeof name === 'string')) return undefined;
    const flips = isJsonObject(extras) && isJsonArray(extras.flips) ? extras.flips : [];
    const numbered = palette.map((name, index) => meanings.numberOf(name, numberOf(flips[index]) ?? 0));
    return new TileGrid(columns, rows, numbered, tiles);
  }

  get right(): number {
    return this.left + this.columns;
  }

  get bottom(): number {
    return this.top + this.rows;
  }

  movedTo(left: number, top: number): TileGrid {
    return new TileGrid(this.columns, this.rows, this.palette, this.tiles, left, top);
  }

  /** Undefined outside the grid. */
  at(column: number, row: number): number | undefined {
    if (!contains(this, column, row)) return undefined;
    const tile = this.tiles[(row - this.top) * this.columns + column - this.left];
    return tile === null ? EMPTY_CELL : this.palette[tile];
  }

  countCells(test: (meaning: number, column: number, row: number) => boolean): number {
    let count = 0;
    for (let row = this.top; row < this.bottom; row++) {
      for (let column = this.left; column < this.right; column++) {
        if (test(this.at(column, row)!, column, row)) count++;
      }
    }
    return count;
  }
}

/** Each edge follows the side that moved it, or else the larger map. */
export function mergedBounds({ base, ours, theirs }: Versions<Bounds>): Bounds {
  const edge = (name: keyof Bounds, outermost: (a: number, b: number) => number): number => {
    if (base[name] === theirs[name]) return ours[name];
    return base[name] === ours[name] ? theirs[name] : outermost(ours[name], theirs[name]);
  };
  return {
    left: edge('left', Math.min),
    top: edge('top', Math.min),
    right: edge('right', Math.max),
    bottom: edge('bottom', Math.max),
  };
}

export function contains({ left, top, right, bottom }: Bounds, column: number, row: number): boolean {
  return column >= left && column < right && row >= top && row < bottom;
}

/** How far one column and one row reach in the tilemap's own space. */
export function cellSteps(tilemap: JsonObject): { column: readonly number[]; row: readonly number[] } {
  const [width = 1, height = 1] = isJsonArray(tilemap.tile_size) ? tilemap.tile_size.map(numberOf) : [];
  return tilemap.projection === 'isometric'
    ? { column: [width / 2, -height / 2], row: [-width / 2, -height / 2] }
    : { column: [width, 0], row: [0, -height] };
}

function isCount(value: Maybe): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= LIMITS.tiles;
}
