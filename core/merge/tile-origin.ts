import type { EntityDocument } from '../document';
import { getKey, isJsonObject } from '../json/value';
import { IDENTITY, inverseTransformPoint, transformPoint, type Vec3 } from '../math';
import { cellSteps, TileGrid } from './tile-grid';

/** Growing a map to the left or upwards moves its entity by whole cells. This converts between the two. */
export class Origin {
  private readonly steps: ReturnType<typeof cellSteps>;

  constructor(
    private readonly base: EntityDocument,
    key: string,
  ) {
    const tilemap = getKey(base.components, key);
    this.steps = cellSteps(isJsonObject(tilemap) ? tilemap : {});
  }

  /** Shifts a resized grid by as many cells as its entity moved, if that fits the old cells at least as well. */
  align(grid: TileGrid, base: TileGrid, { transform }: EntityDocument): TileGrid {
    if (!transform || base === TileGrid.NONE || (grid.columns === base.columns && grid.rows === base.rows))
      return grid;
    const [x, y] = inverseTransformPoint(this.base.transform ?? IDENTITY, transform.position);
    const { column, row } = this.steps;
    const area = column[0] * row[1] - column[1] * row[0];
    const shift = [(x * row[1] - y * row[0]) / area, (y * column[0] - x * column[1]) / area];
    if (!shift.every((cells) => Math.abs(cells - Math.round(cells)) < 0.01)) return grid;
    const shifted = grid.movedTo(Math.round(shift[0]) + 0, Math.round(shift[1]) + 0);
    const fit = (candidate: TileGrid): number =>
      candidate.countCells((meaning, c, r) => meaning === base.at(c, r));
    return fit(shifted) >= fit(grid) ? shifted : grid;
  }

  /** Where a cell's corner lies in the tilemap's own space. */
  offsetOf(left: number, top: number): Vec3 {
    const { column, row } = this.steps;
    return [left * column[0] + top * row[0], left * column[1] + top * row[1], 0];
  }

  positionOf(left: number, top: number): Vec3 {
    const local = this.offsetOf(left, top);
    const [x, y, z] = transformPoint(this.base.transform ?? IDENTITY, local).map(
      (value) => Math.fround(value) + 0,
    );
    return [x, y, z];
  }
}
