import { KilnError } from '../base/problem';
import { isHexagonal, ringAround, sideNeighbours, type Cell, type GridLayout } from '../grid';
import { placeCount, type TerrainSet } from '../sheet';

/** A side or a corner, as one of the cells that meet there names it. */
export type Site = readonly [cell: Cell, place: number];

type Step = readonly [right: number, down: number, place: number];

/** Which cells meet at each side and corner of a grid, for the tiles of one terrain set. */
export class Sites {
  /** By the parity of a cell's column and row, then by place. */
  private readonly steps: Step[][][];

  static suit(layout: GridLayout, set: TerrainSet): boolean {
    return placeCount(set) === 8 || isHexagonal(layout);
  }

  constructor(
    private readonly layout: GridLayout,
    set: TerrainSet,
  ) {
    const count = placeCount(set);
    if (!Sites.suit(layout, set))
      throw new KilnError(
        'wrong-grid',
        `The terrain set "${set.name}" is for hexagons, which this map does not have.`,
      );
    const across = (cell: Cell, side: number): Cell =>
      count === 12 ? sideNeighbours(layout, cell)[side] : ringAround(layout, cell)[side * 2];
    const others = (start: Cell, place: number): Site[] => {
      if (place % 2 === 0) return [[across(start, place / 2), (place + count / 2) % count]];
      const round: Site[] = [];
      // Crossing the side before a corner, again and again, leads round that corner.
      for (let [cell, at] = [start, place]; round.length < (count === 12 ? 2 : 3); round.push([cell, at]))
        [cell, at] = [across(cell, at >> 1), (at + count / 2 - 2) % count];
      return round;
    };
    this.steps = [0, 1, 2, 3].map((parity) => {
      const start: Cell = [parity & 1, parity >> 1];
      return Array.from({ length: count }, (_, place) =>
        [[start, place] as const, ...others(start, place)].map(([[column, row], at]): Step => [
          column - start[0],
          row - start[1],
          at,
        ]),
      );
    });
  }

  /** The site under each of its names, the given one first. Some may lie off the map. */
  at([column, row]: Cell, place: number): Site[] {
    return this.stepsAt(column, row, place).map(([right, down, at]) => [[column + right, row + down], at]);
  }

  /** The same for all of a site's names. */
  keyOf([column, row]: Cell, place: number): number {
    let least = Infinity;
    for (const [right, down, at] of this.stepsAt(column, row, place))
      least = Math.min(least, ((row + down + 4) * (this.layout.columns + 8) + column + right + 4) * 12 + at);
    return least;
  }

  contains([column, row]: Cell): boolean {
    return column >= 0 && row >= 0 && column < this.layout.columns && row < this.layout.rows;
  }

  /** Of a cell in the map. */
  indexOf([column, row]: Cell): number {
    return row * this.layout.columns + column;
  }

  private stepsAt(column: number, row: number, place: number): Step[] {
    return this.steps[(column & 1) + 2 * (row & 1)][place];
  }
}
