import type { Vec2 } from '../../math/transform';
import type { ComponentPayloads } from '../project-types';

/** Columns count from the left and rows from the top, as in a tilemap. */
export type GridCell = readonly [column: number, row: number];

/** A `sindri.tilemap` payload without its size and cells. */
export type MapSettings = Omit<ComponentPayloads['sindri.tilemap'], 'columns' | 'rows' | 'tiles' | 'palette'>;

/** Cells of one value that hang together. Its edges are the outermost columns and rows that it has. */
export interface GridRegion {
  readonly size: number;
  /** Its first cell in reading order. */
  readonly first: GridCell;
  readonly cells: GridCell[];
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface WalkOptions<Value> {
  /** The values that can be walked on, each at a cost of 1. Without this or `costs`, all can. */
  through?: readonly Value[];
  /** The values that can be walked on, and what it costs to enter each. */
  costs?: readonly (readonly [Value, number])[];
  /** Allows diagonal steps, at √2 times the cost, where they cut no corner. */
  diagonal?: boolean;
}

/**
 * A rectangle of numbers, names or any other values. A method that changes it returns it, so calls can be chained.
 * Those that take no function run outside the interpreter, and are much faster than a loop of your own.
 */
export interface Grid<Value = number> {
  readonly columns: number;
  readonly rows: number;
  /** Undefined outside the grid. */
  get(column: number, row: number): Value | undefined;
  /** Does nothing outside the grid. */
  set(column: number, row: number, value: Value): this;
  clone(): Grid<Value>;
  /** A new grid of what `change` gives for each cell. */
  map<Other>(change: (value: Value, column: number, row: number) => Other): Grid<Other>;
  /** Sets every cell, or those of a rectangle from its top left cell. */
  fill(value: Value, area?: { column: number; row: number; columns: number; rows: number }): this;
  /** Sets the cells round the edge. */
  border(value: Value, width?: number): this;
  replace(from: Value, to: Value): this;
  /** Sets each cell with a chance from 0 to 1. Another `key` chooses other cells. */
  sprinkle(value: Value, chance: number, key?: string): this;
  /** A new grid with `below` where a number is less than `level`, and `above` elsewhere. */
  threshold<Other>(level: number, below: Other, above: Other): Grid<Other>;
  /**
   * Steps a cellular automaton. A dead cell is `born` with these numbers of living cells among the eight round it
   * (5 to 8), and a living one can `survive` with these (4 to 8). The outside is alive unless `edge` is "dead".
   * Cells of other values count as dead, and stay.
   */
  step(rule: {
    alive: Value;
    dead: Value;
    born?: readonly number[];
    survive?: readonly number[];
    passes?: number;
    edge?: 'alive' | 'dead';
  }): this;
  count(value: Value): number;
  /** The cells that have a value, in reading order. */
  find(value: Value): GridCell[];
  /** Each unbroken stretch of a value in a row. */
  strips(value: Value): { column: number; row: number; length: number }[];
  /** Sets a cell and all of its value that hang together with it. Answers with how many those were. */
  floodFill(cell: GridCell, value: Value, options?: { diagonal?: boolean }): number;
  /** The largest first. */
  regions(value: Value, options?: { diagonal?: boolean }): GridRegion[];
  /** How far each cell is from the nearest of some cells, or of a value. Infinity where there is no way. */
  distanceField(from: Value | readonly GridCell[], options?: WalkOptions<Value>): Grid<number>;
  /** The cheapest way, with both of its ends. Undefined if there is none. */
  findPath(from: GridCell, to: GridCell, options?: WalkOptions<Value>): GridCell[] | undefined;
  /**
   * Wave function collapse: a new grid in which every block of `size` by `size` cells (2) occurs in this one.
   * `wrap` joins this one's opposite edges, `fixed` decides some cells, and another `key` gives another result.
   */
  collapse(options: {
    columns: number;
    rows: number;
    size?: number;
    wrap?: boolean;
    fixed?: readonly (readonly [column: number, row: number, value: Value])[];
    key?: string;
  }): Grid<Value>;
  /** A `sindri.tilemap` payload. A text names its own sprite, unless `spriteOf` says. Other cells are empty. */
  toTilemap(
    map: MapSettings & { palette?: readonly string[] },
    spriteOf?: (value: Value) => string | null | undefined,
  ): ComponentPayloads['sindri.tilemap'];
}

/** Closed points round an area, a circle, a road of some `width`, or an entity of the scene. */
export type ScatterShape =
  | readonly Vec2[]
  | { readonly centre: Vec2; readonly radius: number }
  | {
      readonly path: readonly Vec2[];
      readonly width?: number;
      readonly smooth?: boolean;
      readonly closed?: boolean;
    }
  | { readonly id: string; distanceTo(point: Vec2): number };
