/** An Aseprite file is one image, with its frames side by side in rows. Its tags are clips of those frames. */
import { sameNumbers, type Vec2 } from '../../math/transform';
import { commonStep, repeatedFrames } from '../clip';
import { cellName } from '../frames';
import type { Sheet, SheetGrid } from '../types';
import { asepriteHeader, readAseprite } from './read';

/** A row is as long as this allows, so that a frame stays where it is when more are added. */
const ROW_PIXELS = 4096;
const SHORTEST_STEP_MS = 10;

export function isAsepritePath(path: string): boolean {
  return /\.(ase|aseprite)$/i.test(path);
}

/** Undefined for any other kind of file. */
export function asepriteGrid(bytes: Uint8Array): (SheetGrid & { size: Vec2 }) | undefined {
  const header = asepriteHeader(bytes);
  if (!header) return undefined;
  const [width, height] = header.size;
  const columns = Math.max(1, Math.min(header.count, Math.floor(ROW_PIXELS / width)));
  const rows = Math.ceil(header.count / columns);
  return { columns, rows, size: [columns * width, rows * height], cell: header.size };
}

/** The sheet that an image has without a file for it: that of an Aseprite file with several frames. */
export function impliedSheet(image: Uint8Array): Sheet | undefined {
  const grid = asepriteGrid(image);
  return grid && grid.columns * grid.rows > 1 ? { grid } : undefined;
}

export type TagClip = { frames: string[]; seconds_per_frame: number; looping: boolean };

/** By the tag's name. None for another kind of image, or a sheet that is not cut by the file's frames. */
export function tagClips(image: Uint8Array, { grid }: Sheet): Map<string, TagClip> {
  const own = asepriteGrid(image);
  if (!own || !grid || !sameNumbers([own.columns, own.rows], [grid.columns, grid.rows])) return new Map();
  const { tags, frames } = readAseprite(image);
  const timed = frames.map(({ milliseconds }, index) => ({ frame: cellName(grid, index), milliseconds }));
  return new Map(
    tags.map(({ name, from, to, reversed, bounces, repeats }) => {
      const forth = Array.from({ length: Math.max(1, to - from + 1) }, (_, step) =>
        reversed ? Math.max(from, to) - step : from + step,
      );
      const back = forth.slice(1, -1).reverse();
      const round = bounces ? [...forth, ...back] : forth;
      // Each way counts as one repeat of a tag that bounces.
      const length = bounces ? repeats * (forth.length - 1) + 1 : repeats * forth.length;
      const order =
        repeats === 0
          ? round
          : Array.from({ length: Math.min(length, 4096) }, (_, step) => round[step % round.length]);
      const shown = order.map((index) => timed[index]);
      const step = Math.max(SHORTEST_STEP_MS, commonStep(shown));
      return [
        name,
        { frames: repeatedFrames(shown, step), seconds_per_frame: step / 1000, looping: repeats === 0 },
      ];
    }),
  );
}
