import { pinCells } from '../build/rule-layers/follow';
import { KilnError } from '../base/problem';
import { cellsField, cellValue, gridOf, readCellValue, runsOver, writeLive } from '../fields';
import type { CellBounds, CellRun, CellValue, Grid } from '../fields';
import { areaBlock, blockArea, cellAt, cellCentre, readingOrder, renumber } from '../grid';
import type { Area, Cell, GridLayout, RunEnd, Span } from '../grid';
import type { Transaction } from '../history';
import { inverseTransformPoint, transformPoint, type Vec3 } from '../math';
import { displayName, type Handle, type World } from '../world';
import type { Tile } from './stamp';

/** Reads any kind of grid by cell. Cells count from its first, so they get new numbers when it grows left or up. */
export class TileReader {
  layout!: GridLayout;
  grid!: Grid;
  private readonly tiles = new Map<CellValue, Tile | null>();

  constructor(
    readonly world: World,
    readonly handle: Handle,
  ) {
    this.refresh();
  }

  /** Undefined for an entity without a sound grid, which Problems explains. */
  static of(world: World, handle: Handle): TileReader | undefined {
    return world.has(handle) && gridOf(world.get(handle).components)
      ? new TileReader(world, handle)
      : undefined;
  }

  /** What to add to a cell for the address that stays put as the grid grows. */
  get origin(): Cell {
    return [this.grid.left, this.grid.top];
  }

  get area(): Area {
    return blockArea({ column: 0, row: 0, ...this.layout });
  }

  /** The cell under a point of the world. It may lie outside the map. */
  cellAt(point: Vec3): Cell {
    const [x, y] = inverseTransformPoint(this.world.worldTransform(this.handle), point);
    return cellAt(this.layout, [x, y]);
  }

  /** In the world. */
  centreOf(cell: Cell): Vec3 {
    return transformPoint(this.world.worldTransform(this.handle), [...cellCentre(this.layout, cell), 0]);
  }

  contains([column, row]: Cell): boolean {
    return column >= 0 && row >= 0 && column < this.layout.columns && row < this.layout.rows;
  }

  /** Empty outside the map. */
  valueAt(column: number, row: number): CellValue {
    const { grid } = this;
    return grid.at(column + grid.left, row + grid.top) ?? '';
  }

  /** Of a cell inside the map. */
  readonly runEnd: RunEnd = (column, row) => {
    const { grid } = this;
    return grid.runEnd ? grid.runEnd(column + grid.left, row + grid.top) - grid.left : column;
  };

  get([column, row]: Cell): Tile | null {
    return this.tileOf(this.valueAt(column, row));
  }

  tileOf(value: CellValue): Tile | null {
    if (!this.tiles.has(value)) {
      const cell = readCellValue(value);
      this.tiles.set(value, cell && { frame: cell.name, flips: cell.flips });
    }
    return this.tiles.get(value)!;
  }

  /** A grid whose cells cannot be flipped takes the tile without its flips. */
  valueOf(tile: Tile | null): CellValue {
    return tile ? cellValue(tile.frame, this.grid.codec.flips ? tile.flips : 0) : '';
  }

  /** What an area holds, empty cells included. */
  read(area: Area): CellRun[] {
    return runsOver(area, (column, row) => this.valueAt(column, row));
  }

  protected refresh(): void {
    const entity = this.world.get(this.handle);
    const grid = gridOf(entity.components);
    if (!grid) {
      const message = `"${displayName(entity)}" has no tilemap, or one whose tiles do not fit its columns and rows.`;
      throw new KilnError('no-tilemap', message, { entity: entity.id });
    }
    this.grid = grid;
    this.layout = grid.codec.layout(entity.components);
  }
}

/** Changes a grid's cells, at a cost that follows their number. */
export class TileEditor extends TileReader {
  private readonly pending = new Map<number, CellValue>();

  constructor(
    private readonly tx: Transaction,
    handle: Handle,
  ) {
    super(tx.world, handle);
  }

  /** `get` sees it at once, and the World after `commit`. A cell outside the map is left alone. */
  set(cell: Cell, tile: Tile | null): void {
    if (this.contains(cell)) this.pending.set(cell[1] * this.layout.columns + cell[0], this.valueOf(tile));
  }

  override get(cell: Cell): Tile | null {
    const value = this.contains(cell) ? this.pending.get(cell[1] * this.layout.columns + cell[0]) : undefined;
    return value === undefined ? super.get(cell) : this.tileOf(value);
  }

  commit(): void {
    const { columns } = this.layout;
    const runs = Array.from(this.pending, ([index, value]): CellRun => {
      return { row: Math.floor(index / columns), first: index % columns, last: index % columns, value };
    });
    this.pending.clear();
    this.write(runs.sort(readingOrder));
  }

  /** Widens the map to hold an area, before any cell is set. Answers with what to add to a cell to find it again. */
  grow(area: readonly Span[]): Cell {
    const { left, top, right, bottom } = this.grid;
    const { column, row, columns, rows } = areaBlock(area);
    if (
      area.length === 0 ||
      (this.contains([column, row]) && this.contains([column + columns - 1, row + rows - 1]))
    )
      return [0, 0];
    this.resize({
      left: Math.min(left, left + column),
      top: Math.min(top, top + row),
      right: Math.max(right, left + column + columns),
      bottom: Math.max(bottom, top + row + rows),
    });
    return [left - this.grid.left, top - this.grid.top];
  }

  /** Moves the edges to these lasting addresses. Tiles and children stay where they are in the world. */
  resize(edges: CellBounds): void {
    writeLive(this.tx, this.handle, [{ field: cellsField(this.grid.codec.key), value: edges }]);
    this.refresh();
  }

  /** Writes runs that do not overlap, at once. The map grows to hold those that are not empty. */
  paint(runs: readonly CellRun[]): void {
    this.write(renumber(runs, this.grow(runs.filter(({ value }) => value !== ''))));
  }

  /** `paint` for a stroke, which on a rule layer takes its cells from the rules. */
  paintAndPin(runs: readonly CellRun[]): void {
    const { origin } = this;
    this.paint(runs);
    pinCells(this.tx, this.handle, runs, origin);
  }

  private write(runs: readonly CellRun[]): void {
    const { tx, handle, grid, layout } = this;
    const changing: CellRun[] = [];
    for (const { row, value, first: from, last: to } of runs) {
      let first = Math.max(from, 0);
      const last = row >= 0 && row < layout.rows ? Math.min(to, layout.columns - 1) : -1;
      while (first <= last && this.valueAt(first, row) === value) first++;
      if (first <= last)
        changing.push({ row: row + grid.top, first: first + grid.left, last: last + grid.left, value });
    }
    if (changing.length === 0) return;
    const entity = this.world.get(handle);
    const patches = grid.codec.patches?.(entity.components, changing);
    if (!patches)
      tx.restate(handle, { ...entity, components: grid.codec.write(entity.components, grid, changing) });
    for (const [key, list] of Object.entries(patches ?? {})) {
      if (!Object.hasOwn(entity.components, key)) tx.setComponent(handle, key, {});
      tx.patchComponent(handle, key, list);
    }
    this.refresh();
  }
}
