import { KilnError } from '../base/problem';
import { kilnTilemap, tilemap } from '../components';
import { cellsField, cornerOf, gridOf, writeLive } from '../fields';
import { cellAt, tilemapLayout, type GridLayout } from '../grid';
import type { Transaction } from '../history';
import { listAt, type ListView } from '../json/long-list';
import { numberOf, type Json, type JsonObject } from '../json/value';
import { inverseTransformPoint, type Vec3 } from '../math';
import { displayName, type Handle, type PathPatch, type World } from '../world';
import type { Cell, Tile } from './stamp';

/** Once this share of a map changes, a new list is smaller than the patches would be. */
const WHOLE_LIST_SHARE = 1 / 16;

/** Reads a tilemap by cell. */
export class TileReader {
  layout: GridLayout;
  protected tiles: ListView;
  protected readonly palette: Tile[];

  constructor(
    protected readonly world: World,
    protected readonly handle: Handle,
  ) {
    const entity = world.get(handle);
    const map = tilemap.of(entity.components);
    if (!map || listAt(map, 'tiles').length !== map.columns * map.rows) {
      const cause = map ? 'has a tile list that does not fit its columns and rows' : 'has no tilemap';
      throw new KilnError('no-tilemap', `"${displayName(entity)}" ${cause}.`, { entity: entity.id });
    }
    const flips = kilnTilemap.of(entity.components)?.flips ?? [];
    this.layout = tilemapLayout(entity.components)!;
    this.tiles = listAt(map, 'tiles');
    this.palette = map.palette.map((frame, index) => ({ frame, flips: flips[index] ?? 0 }));
  }

  /** The cell under a point of the world. It may lie outside the map. */
  cellAt(point: Vec3): Cell {
    const [x, y] = inverseTransformPoint(this.world.worldTransform(this.handle), point);
    return cellAt(this.layout, [x, y]);
  }

  contains([column, row]: Cell): boolean {
    return column >= 0 && row >= 0 && column < this.layout.columns && row < this.layout.rows;
  }

  get(cell: Cell): Tile | null {
    const entry = this.contains(cell) ? this.entryAt(this.indexOf(cell)) : undefined;
    return (entry !== undefined && this.palette[entry]) || null;
  }

  protected indexOf([column, row]: Cell): number {
    return row * this.layout.columns + column;
  }

  protected entryAt(index: number): number | undefined {
    return numberOf(this.tiles.at(index));
  }
}

/** Collects changes to a tilemap's cells, and writes them with a cost that follows their number. */
export class TileEditor extends TileReader {
  private readonly written = new Map<number, number | undefined>();
  private readonly entries = new Map(
    this.palette.map((tile, index) => [keyOf(tile), index] as const).reverse(),
  );
  private readonly paletteBefore = this.palette.length;

  constructor(
    private readonly tx: Transaction,
    handle: Handle,
  ) {
    super(tx.world, handle);
  }

  /** A cell outside the map is left alone. */
  set(cell: Cell, tile: Tile | null): void {
    if (!this.contains(cell)) return;
    const current = this.get(cell);
    if (current?.frame === tile?.frame && current?.flips === tile?.flips) return;
    if (tile && !this.entries.has(keyOf(tile))) this.entries.set(keyOf(tile), this.palette.push(tile) - 1);
    this.written.set(this.indexOf(cell), tile ? this.entries.get(keyOf(tile)) : undefined);
  }

  /** Widens the map to hold `cells`, before any is set. Answers with what to add to a cell to find it again. */
  grow(cells: readonly Cell[]): Cell {
    const { tx, handle, layout } = this;
    let [left, top, right, bottom] = [0, 0, layout.columns - 1, layout.rows - 1];
    for (const [column, row] of cells) {
      [left, right] = [Math.min(left, column), Math.max(right, column)];
      [top, bottom] = [Math.min(top, row), Math.max(bottom, row)];
    }
    if (cells.length === 0 || (this.contains([left, top]) && this.contains([right, bottom]))) return [0, 0];
    const before = this.world.get(handle);
    const grid = gridOf(before.components);
    if (!grid)
      throw new KilnError('no-tilemap', `"${displayName(before)}" has no sound tilemap.`, {
        entity: before.id,
      });
    const edges = {
      left: grid.left + left,
      top: grid.top + top,
      right: grid.left + right + 1,
      bottom: grid.top + bottom + 1,
    };
    writeLive(tx, handle, [{ field: cellsField(tilemap.type), value: edges }]);
    const { components } = this.world.get(handle);
    const [firstColumn, firstRow] = cornerOf(components);
    this.layout = tilemapLayout(components)!;
    this.tiles = tilemap.of(components)!.tiles;
    return [grid.left - firstColumn, grid.top - firstRow];
  }

  commit(): void {
    const { palette, written } = this;
    if (palette.length > this.paletteBefore) {
      this.tx.patchComponent(this.handle, tilemap.type, [
        { path: ['palette'], value: palette.map(({ frame }) => frame) },
      ]);
      if (palette.some(({ flips }) => flips !== 0))
        this.merge(kilnTilemap.type, { flips: palette.map(({ flips }) => flips) });
    }
    if (written.size > this.tiles.length * WHOLE_LIST_SHARE) {
      const tiles: Json[] = Array.from({ length: this.tiles.length }, (_, index) => this.tiles.at(index)!);
      for (const [index, entry] of written) tiles[index] = entry ?? null;
      this.merge(tilemap.type, { tiles });
    } else {
      const patches = [...written].map(([index, entry]): PathPatch => ({
        path: ['tiles', index],
        value: entry ?? null,
      }));
      this.tx.patchComponent(this.handle, tilemap.type, patches);
    }
  }

  protected override entryAt(index: number): number | undefined {
    return this.written.has(index) ? this.written.get(index) : super.entryAt(index);
  }

  private merge(type: string, members: JsonObject): void {
    const payload = this.world.component(this.handle, type) as JsonObject | undefined;
    this.tx.setComponent(this.handle, type, { ...payload, ...members });
  }
}

function keyOf({ frame, flips }: Tile): string {
  return `${flips}${frame}`;
}
