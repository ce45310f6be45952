import type { Rgba } from '../../../core/components';
import { cellAt, cellCentre, gridBox, type GridLayout } from '../../../core/grid';
import type { ListView } from '../../../core/json/long-list';
import { numberOf, type Json } from '../../../core/json/value';
import type { Vec2 } from '../../../core/math/transform';
import { artReach, type FrameRect } from '../../../core/sheet';
import type { PathPatch } from '../../../core/world';
import type { Picture } from '../assets/picture';
import { DataTexture } from './data-texture';
import { rowsOfLines, type Lines } from './order';
import type { Box } from './parts';

export interface PaletteEntry {
  /** Undefined for a name that the sheet lacks, which shows as a placeholder. */
  readonly rect?: FrameRect;
  readonly flips: number;
}

export interface TileStyle {
  readonly layout: GridLayout;
  /** Where a tile's art lies, from the centre of its cell. */
  readonly art: Box;
  readonly palette: readonly PaletteEntry[];
  readonly tint: Rgba;
  readonly picture?: Picture;
  readonly normalMap?: Picture;
}

/** Columns and rows, the last of each left out. */
export type CellWindow = readonly [column: number, row: number, endColumn: number, endRow: number];

/** A tilemap as two textures: one texel for each cell, and two for each palette entry. */
export class TileLayer {
  /** A palette index plus one; 0 is empty. */
  readonly cells: DataTexture;
  paletteData = new DataTexture(0, 4);
  /** The box round a cell's art, however the palette turns it. */
  private reach!: Box;

  constructor(
    public style: TileStyle,
    tiles: ListView,
  ) {
    const count = style.layout.columns * style.layout.rows;
    this.cells = new DataTexture(count, 1);
    for (let index = 0; index < count; index++) this.cells.floats[index] = cellValue(tiles.at(index));
    this.restyle(style);
  }

  /** Changes anything but the number of cells. */
  restyle(style: TileStyle): void {
    this.style = style;
    this.reach = artReach(style.art, new Set([0, ...style.palette.map(({ flips }) => flips)]));
    if (this.paletteData.floats.length < style.palette.length * 8) {
      this.paletteData.dispose();
      this.paletteData = new DataTexture(style.palette.length * 2, 4);
    }
    style.palette.forEach(({ rect = [0, 0, 0, 0], flips }, index) => {
      this.paletteData.floats.set([...rect, flips], index * 8);
    });
    this.paletteData.touch(0, style.palette.length * 2);
  }

  /** Takes over the tiles that `patches` name. Answers false if they replace the list itself. */
  patch(patches: readonly PathPatch[], tiles: ListView): boolean {
    for (const { path, fills } of patches) {
      const [field, index] = path;
      if (field !== undefined && field !== 'tiles') continue;
      for (const [start, count, tile] of fills ?? []) {
        this.cells.floats.fill(cellValue(tile), start, start + count);
        this.cells.touch(start, count);
      }
      if (fills) continue;
      if (typeof index !== 'number') return false;
      if (index >= this.cells.floats.length) continue;
      this.cells.floats[index] = cellValue(tiles.at(index));
      this.cells.touch(index, 1);
    }
    return true;
  }

  entryAt(column: number, row: number): PaletteEntry | undefined {
    const { layout, palette } = this.style;
    if (column < 0 || row < 0 || column >= layout.columns || row >= layout.rows) return undefined;
    const value = this.cells.floats[row * layout.columns + column];
    return value > 0 ? palette[value - 1] : undefined;
  }

  /** Whether each tile's art is exactly its cell of a square grid. */
  get fillsCells(): boolean {
    const { layout, art } = this.style;
    const [width, height] = layout.cellSize;
    const cell = [-width / 2, height / 2, width / 2, -height / 2];
    const isCell = (box: Box): boolean => box.every((edge, side) => Math.abs(edge - cell[side]) < 1e-6);
    return layout.kind === 'orthogonal' && isCell(art) && isCell(this.reach);
  }

  /** Everywhere that art may show. */
  get box(): Box {
    const [left, top, right, bottom] = gridBox(this.style.layout);
    const [width, height] = this.style.layout.cellSize;
    const reach = this.reach;
    return [
      left + Math.min(0, reach[0] + width / 2),
      top + Math.max(0, reach[1] - height / 2),
      right + Math.max(0, reach[2] - width / 2),
      bottom + Math.min(0, reach[3] + height / 2),
    ];
  }

  /** The cells whose art may show in a box, of all lines or only some. */
  window([left, top, right, bottom]: Box, lines?: Lines): CellWindow {
    const { layout } = this.style;
    const reach = this.reach;
    const corners = [left - reach[2], right - reach[0]].flatMap((x) =>
      [top - reach[3], bottom - reach[1]].map((y) => cellAt(layout, [x, y])),
    );
    const along = (axis: 0 | 1, count: number): Vec2 => {
      const cells = corners.map((cell) => cell[axis]);
      return [Math.max(0, Math.min(...cells) - 1), Math.min(count, Math.max(...cells) + 2)];
    };
    const [columns, rows] = [along(0, layout.columns), along(1, layout.rows)];
    const [first, end] = lines ? rowsOfLines(layout, lines, ...columns) : rows;
    return [columns[0], Math.max(rows[0], first), columns[1], Math.min(rows[1], end)];
  }

  /** The box round one tile's art. */
  artBox(column: number, row: number, flips: number): Box {
    const [x, y] = cellCentre(this.style.layout, [column, row]);
    const [left, top, right, bottom] = artReach(this.style.art, [flips]);
    return [x + left, y + top, x + right, y + bottom];
  }

  dispose(): void {
    this.cells.dispose();
    this.paletteData.dispose();
  }
}

function cellValue(tile: Json | undefined): number {
  const index = numberOf(tile);
  return index !== undefined && index >= 0 ? Math.floor(index) + 1 : 0;
}
