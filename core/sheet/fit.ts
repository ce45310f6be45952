/** A tile is its name: when an image gains rows or columns, every frame keeps its name and its pixels. */
import { sameNumbers, type Vec2 } from '../math/transform';
import { cellName, filledCell, sheetFrames } from './frames';
import { MAX_SHEET_CELLS, type FrameRect, type Sheet, type SheetGrid } from './types';

/** The size of the image that a sheet was cut for, if it says. */
export function statedSize(sheet: Sheet): Vec2 | undefined {
  return sheet.grid?.size ?? sheet.size;
}

/** A cell's size in pixels. Undefined without a grid, or where the cells are no whole pixels. */
export function cellSizeOf(sheet: Sheet, image?: Vec2): Vec2 | undefined {
  const { grid } = sheet;
  if (!grid || grid.cell) return grid?.cell;
  const size = statedSize(sheet);
  if (size) return [filledCell(grid, 0, size[0]), filledCell(grid, 1, size[1])];
  const cell = image && ([image[0] / grid.columns, image[1] / grid.rows] as const);
  return cell?.every(Number.isInteger) ? cell : undefined;
}

/**
 * How an image differs from the one that its sheet was cut for. A sheet that never recorded its cell size may stand
 * for art at another resolution, as it may in the engine, so a whole multiple on both axes counts as `scaled`.
 */
export function imageChange(sheet: Sheet, image: Vec2): 'resized' | 'scaled' | undefined {
  const size = statedSize(sheet);
  if (!size || sameNumbers(size, image)) return undefined;
  const factor = image[0] / size[0];
  const isMultiple = factor === image[1] / size[1] && Number.isInteger(Math.max(factor, 1 / factor));
  return isMultiple && !sheet.grid?.cell ? 'scaled' : 'resized';
}

/** The sheet for its image as that is now. Whatever reads frames for an image goes through this. */
export function fitSheet(sheet: Sheet, image: Vec2): Sheet {
  return imageChange(sheet, image) === 'resized' ? resizeSheet(sheet, image) : sheet;
}

/** Records the image's size and the cell's, so that the image can grow later. */
export function withPixelSizes(sheet: Sheet, image: Vec2): Sheet {
  const { grid } = sheet;
  if (imageChange(sheet, image)) return sheet;
  if (!grid) return { ...sheet, size: image };
  const cell = cellSizeOf(sheet, image);
  return cell
    ? { ...sheet, grid: { ...grid, size: grid.size ?? (sheet.size ? undefined : image), cell } }
    : sheet;
}

/** For an image that has gained or lost pixels at its right and bottom. */
export function resizeSheet(sheet: Sheet, image: Vec2): Sheet {
  const size = statedSize(sheet) ?? image;
  const moved = (rect: FrameRect): FrameRect => {
    const along = (index: number): number => (rect[index] * size[index % 2]) / image[index % 2];
    return [along(0), along(1), along(2), along(3)];
  };
  const sprites = Object.entries(sheet.sprites ?? {}).map(([name, rect]) => [name, moved(rect)] as const);
  const grid = sheet.grid && resizeGrid(sheet, sheet.grid, image);
  if (grid === undefined && sheet.grid) return sheet;
  return { ...sheet, size: sheet.size && image, grid, sprites: sheet.sprites && Object.fromEntries(sprites) };
}

function resizeGrid(sheet: Sheet, grid: SheetGrid, size: Vec2): SheetGrid | undefined {
  const cell = cellSizeOf(sheet, size);
  if (!cell) return undefined;
  const [columns, rows] = [0, 1].map((axis) => {
    const [margin, spacing] = [grid.margin?.[axis] ?? 0, grid.spacing?.[axis] ?? 0];
    return Math.max(1, Math.floor((size[axis] - margin + spacing) / (cell[axis] + spacing)));
  });
  if (columns * rows > MAX_SHEET_CELLS) return undefined;
  const taken = sheetFrames(sheet);
  const names = Array.from({ length: columns * rows }, (_, index) => {
    const [column, row] = [index % columns, Math.floor(index / columns)];
    if (column < grid.columns && row < grid.rows) return cellName(grid, row * grid.columns + column);
    // Named by its place, so that it is the same tile after the image grows again.
    let name = `c${column}r${row}`;
    while (taken.has(name)) name += '_';
    return name;
  });
  while (names.at(-1) === String(names.length - 1)) names.pop();
  return { ...grid, columns, rows, size, cell, names: names.length > 0 ? names : undefined };
}

/** For the same art at another resolution. */
export function scaleSheet(sheet: Sheet, image: Vec2): Sheet {
  const size = statedSize(sheet) ?? image;
  const times = (value: number, index: number): number =>
    Math.round((value * image[index % 2]) / size[index % 2]);
  const pair = (values?: Vec2): Vec2 | undefined => values && [times(values[0], 0), times(values[1], 1)];
  const { grid, borders } = sheet;
  return {
    ...sheet,
    size: sheet.size && image,
    grid: grid && {
      ...grid,
      size: image,
      margin: pair(grid.margin),
      spacing: pair(grid.spacing),
      cell: pair(cellSizeOf(sheet)),
    },
    borders:
      borders &&
      Object.fromEntries(
        Object.entries(borders).map(([name, [left, top, right, bottom]]) => [
          name,
          [...pair([left, top])!, ...pair([right, bottom])!] as const,
        ]),
      ),
  };
}

/** The frames of `before` that `after` lacks, or cuts from other pixels. `renames` has the new name by the old. */
export function displacedFrames(
  before: Sheet,
  after: Sheet,
  image: Vec2,
  renames: ReadonlyMap<string, string> = new Map(),
): string[] {
  const frames = sheetFrames(after);
  const isKept = (name: string, rect: FrameRect): boolean | undefined =>
    frames
      .get(renames.get(name) ?? name)
      ?.every((value, index) => Math.abs(value - rect[index]) * image[index % 2] < 0.01);
  return [...sheetFrames(before)].filter(([name, rect]) => !isKept(name, rect)).map(([name]) => name);
}
