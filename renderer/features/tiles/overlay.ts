import {
  areaCells,
  blockArea,
  cellCentre,
  cellOutline,
  gridBox,
  type Cell,
  type CellBlock,
  type GridLayout,
} from '../../../core/grid';
import type { Vec2 } from '../../../core/math';
import { stampCells, type Stamp } from '../../../core/tiles';
import type { Pen } from '../../shell/tools/pen';
import { useTiles } from './store';

const MAX_GHOST_TILES = 1024;
/** More cells than this in view are too small to tell apart. */
const MAX_OUTLINED_CELLS = 6000;

export interface MapView {
  readonly pen: Pen;
  readonly layout: GridLayout;
  /** From the map's own space. */
  toScreen(point: Vec2): Vec2;
}

function cornersOf([left, top, right, bottom]: readonly number[]): Vec2[] {
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

export function drawBlock({ pen, layout, toScreen }: MapView, block: CellBlock, colour: string): void {
  const { column, row, columns, rows } = block;
  const corners = cornersOf([column - 0.5, row - 0.5, column + columns - 0.5, row + rows - 0.5]);
  let outline = corners.map((corner) => cellCentre(layout, corner));
  if (columns * rows === 1) outline = cellOutline(layout, [column, row]);
  else if (layout.kind === 'staggered') outline = cornersOf(gridBox(layout, block));
  pen.line(outline.map(toScreen), colour, { closed: true, width: 1.5, halo: true });
}

/** Outlines the map's cells between `corners`, for a grid that the viewport's square one says nothing about. */
export function drawCells({ pen, layout, toScreen }: MapView, corners: readonly Cell[]): void {
  const [[column, columns], [row, rows]] = [layout.columns, layout.rows].map((count, axis) => {
    const first = Math.max(0, Math.min(...corners.map((cell) => cell[axis])) - 1);
    return [first, Math.min(count, Math.max(...corners.map((cell) => cell[axis])) + 2) - first];
  });
  if (columns <= 0 || rows <= 0 || columns * rows > MAX_OUTLINED_CELLS) return;
  const cells = areaCells(blockArea({ column, row, columns, rows }));
  const outlines = Array.from(cells, (cell) => cellOutline(layout, cell).map(toScreen));
  pen.lines(outlines, pen.colours.grid, { closed: true, alpha: 0.3 });
}

/** Shows a stamp where it would land. */
export function drawGhost({ pen, layout, toScreen }: MapView, stamp: Stamp, corner: Cell): void {
  if (stamp.tiles.length > MAX_GHOST_TILES) return;
  const { canvas } = pen;
  for (const [cell, tile] of stampCells(layout, stamp, corner)) {
    const [x, y] = cellCentre(layout, cell);
    const [centre, right, below] = [toScreen([x, y]), toScreen([x + 1, y]), toScreen([x, y - 1])];
    canvas.save();
    canvas.globalAlpha = 0.75;
    canvas.transform(
      right[0] - centre[0],
      right[1] - centre[1],
      below[0] - centre[0],
      below[1] - centre[1],
      ...centre,
    );
    useTiles().drawCell(canvas, tile);
    canvas.restore();
  }
}
