/** No format knows nine-patch art, so a sliced sprite gets an image of its own, drawn at its size. */
import { digest } from '../../build/keys';
import type { Vec2 } from '../../math';
import { stemOf } from '../../project';
import { sheetBorder } from '../../sheet';
import { pixelsOf, redrawnArt, type ExportFiles } from './assets';
import type { Art } from './model';

/** Past this many pixels, a border too thin to see is not worth an image. */
const MOST_PIXELS = 2048 ** 2;
const LONGEST_SIDE = 8192;

/** For each of `length` pixels, the one of a frame's `side` that it shows. Borders that do not fit shrink together. */
function stretch(length: number, side: number, before: number, after: number): number[] {
  const shrink = Math.min(1, length / (before + after));
  const [start, end] = [before * shrink, length - after * shrink];
  return Array.from({ length }, (_, index) => {
    const at = index + 0.5;
    if (at < start) return Math.floor(at / shrink);
    if (at >= end) return Math.floor(side - (length - at) / shrink);
    return Math.floor(before + ((at - start) / (end - start)) * (side - before - after));
  });
}

/** `frames` under their own names, each `size` pixels of border large. Undefined if that cannot be drawn. */
export function slicedArt(
  art: Art,
  frames: readonly string[],
  size: Vec2,
  files: ExportFiles,
): Art | undefined {
  const names = [...new Set(frames)];
  if (!names.some((frame) => sheetBorder(art.sheet, frame))) return art;
  const [width, height] = size.map((side) => Math.max(Math.round(side), 1));
  const total = height * names.length;
  if (!(width * total <= MOST_PIXELS && Math.max(width, total) <= LONGEST_SIDE)) return undefined;
  const name = `${stemOf(art.path)}-${width}x${height}-${digest(JSON.stringify([art.path, names])).slice(-6)}`;
  return files.made(name, () => {
    const sources = names.map((frame) => {
      const [x, y, across, down] = pixelsOf(art, frame)!;
      const [left, top, right, bottom] = sheetBorder(art.sheet, frame) ?? [0, 0, 0, 0];
      return {
        columns: stretch(width, across, left, right).map((column) => x + column),
        rows: stretch(height, down, top, bottom).map((row) => y + row),
      };
    });
    const image = redrawnArt(name, art, [width, total], (x, y) => {
      const { columns, rows } = sources[Math.floor(y / height)];
      return [columns[x], rows[y % height]];
    });
    return image && { ...image, sheet: { grid: { columns: 1, rows: names.length, names } } };
  });
}
