import { checkLimit } from '../base/limits';
import type { Conflicts } from './conflicts';
import {
  contains,
  EMPTY_CELL,
  mergedBounds,
  type Bounds,
  type TileGrid,
  type TileMeanings,
} from './tile-grid';
import { mapVersions, SIDES, type Versions } from './types';

const CONTESTED = -2;

/** Merges three versions of one tilemap, cell by cell. */
export class CellMerge {
  readonly bounds: Bounds;
  readonly columns: number;
  readonly rows: number;
  /** Meanings, row by row. */
  readonly cells: Int32Array;
  /** Set where a crop is taken back, together with the painting that it ran into. */
  private paintable: Bounds | undefined;

  constructor(
    private readonly grids: Versions<TileGrid>,
    private readonly meanings: TileMeanings,
    private readonly conflicts: Conflicts,
    private readonly place: { readonly entity: string; readonly component: string },
  ) {
    this.bounds = this.settleBounds();
    this.columns = Math.max(0, this.bounds.right - this.bounds.left);
    this.rows = Math.max(0, this.bounds.bottom - this.bounds.top);
    checkLimit('tiles', this.columns * this.rows, { entity: place.entity });
    this.cells = new Int32Array(this.columns * this.rows).map((_, index) => {
      const { base, ours, theirs } = this.versionsAt(index);
      if (ours === theirs) return ours;
      if (!conflicts.hasBase) return CONTESTED;
      return base === theirs ? ours : base === ours ? theirs : CONTESTED;
    });
    for (let index = 0; index < this.cells.length; index++) {
      if (this.cells[index] === CONTESTED) this.settlePatch(index);
    }
  }

  private settleBounds(): Bounds {
    const { grids } = this;
    const bounds = mergedBounds(grids);
    const isLost = (meaning: number, column: number, row: number): boolean =>
      meaning !== EMPTY_CELL && !contains(bounds, column, row) && meaning !== grids.base.at(column, row);
    if (SIDES.every((side) => grids[side].countCells(isLost) === 0)) return bounds;
    const chosen = this.conflicts.settle({
      entity: this.place.entity,
      path: ['components', this.place.component],
      cause: 'was cropped on one side where the other side painted',
      outcomes: mapVersions(grids, ({ columns, rows }) => `${columns} × ${rows} cells`),
    });
    if (chosen === 'base') this.paintable = bounds;
    return grids[chosen];
  }

  /** A side whose map does not reach a cell has no opinion on it. */
  private versionsAt(index: number): Versions<number> {
    const column = this.bounds.left + (index % this.columns);
    const row = this.bounds.top + Math.floor(index / this.columns);
    const base = this.grids.base.at(column, row) ?? EMPTY_CELL;
    if (this.paintable && !contains(this.paintable, column, row)) return { base, ours: base, theirs: base };
    return {
      base,
      ours: this.grids.ours.at(column, row) ?? base,
      theirs: this.grids.theirs.at(column, row) ?? base,
    };
  }

  /** Contested cells that touch are one conflict: nobody wants to answer for each cell of a stroke. */
  private settlePatch(first: number): void {
    const { cells, columns } = this;
    const patch = [first];
    cells[first] = EMPTY_CELL;
    for (const index of patch) {
      const column = index % columns;
      const beside = [column > 0 ? index - 1 : -1, column < columns - 1 ? index + 1 : -1];
      for (const next of [...beside, index - columns, index + columns]) {
        if (cells[next] !== CONTESTED) continue;
        cells[next] = EMPTY_CELL;
        patch.push(next);
      }
    }
    const versions = patch.map((index) => this.versionsAt(index));
    const outcomes = mapVersions(this.grids, (_, version) => {
      const used = [...new Set(versions.map((cell) => cell[version]))];
      const names = used.slice(0, 5).map((meaning) => this.meanings.describe(meaning));
      return [...names, ...(used.length > 5 ? ['…'] : [])].join(', ');
    });
    const start = `column ${first % columns}, row ${Math.floor(first / columns)}`;
    const where = patch.length === 1 ? `at ${start}` : `in ${patch.length} cells from ${start}`;
    const { entity, component } = this.place;
    const cause = `was painted differently on each side ${where}`;
    const chosen = this.conflicts.settle(
      { entity, path: ['components', component, 'tiles'], cause, outcomes },
      start,
    );
    patch.forEach((index, at) => (cells[index] = versions[at][chosen]));
  }
}
