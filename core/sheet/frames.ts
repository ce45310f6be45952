import { getKey } from '../json/value';
import type { Vec2 } from '../math/transform';
import type { Border, FrameRect, Sheet, SheetGrid } from './types';

export const WHOLE_IMAGE: FrameRect = [0, 0, 1, 1];

const framesBySheet = new WeakMap<Sheet, ReadonlyMap<string, FrameRect>>();

/** Where a texture's sheet may be: the current name, then the legacy one. */
export function sheetPathsOf(texture: string): readonly [current: string, legacy: string] {
  const stem = texture.replace(/\.[^./]*$/, '');
  return [`${stem}.sheet`, `${stem}.sheet.json`];
}

export function cellName(grid: SheetGrid, index: number): string {
  return grid.names?.[index] || String(index);
}

/** The side of a cell in pixels as the engine works it out, for a grid that fills the image. */
export function filledCell(grid: SheetGrid, axis: 0 | 1, size: number): number {
  const count = axis === 0 ? grid.columns : grid.rows;
  return Math.floor(
    (size - 2 * (grid.margin?.[axis] ?? 0) - (count - 1) * (grid.spacing?.[axis] ?? 0)) / count,
  );
}

/** The start and length of a cell along one axis, as fractions of the image. */
export function cellSpan(grid: SheetGrid, axis: 0 | 1, index: number, sheetSize?: Vec2): Vec2 {
  const count = axis === 0 ? grid.columns : grid.rows;
  const size = (grid.size ?? sheetSize)?.[axis];
  if (size === undefined) return [index / count, 1 / count];
  const margin = grid.margin?.[axis] ?? 0;
  const spacing = grid.spacing?.[axis] ?? 0;
  const pixels = grid.cell?.[axis] ?? filledCell(grid, axis, size);
  return [(margin + index * (pixels + spacing)) / size, pixels / size];
}

/** Every frame by name: the grid's cells row by row, then the free sprites. */
export function sheetFrames(sheet: Sheet): ReadonlyMap<string, FrameRect> {
  const known = framesBySheet.get(sheet);
  if (known) return known;
  const frames = new Map<string, FrameRect>();
  const { grid } = sheet;
  for (let index = 0; grid && index < grid.columns * grid.rows; index++) {
    const [x, width] = cellSpan(grid, 0, index % grid.columns, sheet.size);
    const [y, height] = cellSpan(grid, 1, Math.floor(index / grid.columns), sheet.size);
    frames.set(cellName(grid, index), [x, y, width, height]);
  }
  for (const [name, rect] of Object.entries(sheet.sprites ?? {})) frames.set(name, rect);
  framesBySheet.set(sheet, frames);
  return frames;
}

/** The point of a frame that sits on the entity, as fractions from the frame's top left. */
export function sheetAnchor(sheet: Sheet | undefined): Vec2 {
  const anchor = sheet?.anchor ?? 'center';
  if (anchor === 'center') return [0.5, 0.5];
  return anchor === 'bottom' ? [0.5, 1] : anchor;
}

export function sheetBorder(sheet: Sheet | undefined, frame: string): Border | undefined {
  return sheet?.borders && getKey(sheet.borders, frame);
}
