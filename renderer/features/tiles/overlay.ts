import { cellCentre, cellOutline, type Cell, type CellBlock, type GridLayout } from '../../../core/grid';
import type { Vec2 } from '../../../core/math';
import { stampCells, type Stamp } from '../../../core/tiles';
import type { Pen } from '../../shell/tools/pen';
import { useTiles } from './store';

const MAX_GHOST_TILES = 1024;

export interface MapView {
  readonly pen: Pen;
  readonly layout: GridLayout;
  /** From the map's own space. */
  toScreen(point: Vec2): Vec2;
}

export function drawBlock({ pen, layout, toScreen }: MapView, block: CellBlock, colour: string): void {
  const { column, row, columns, rows } = block;
  const [left, top, right, bottom] = [column - 0.5, row - 0.5, column + columns - 0.5, row + rows - 0.5];
  const corners: Vec2[] = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
  const outline =
    columns * rows === 1
      ? cellOutline(layout, [column, row])
      : corners.map((corner) => cellCentre(layout, corner));
  pen.line(outline.map(toScreen), colour, { closed: true, width: 1.5, halo: true });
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
