import { LIMITS } from '../../base/limits';
import type { Vec2 } from '../../math';
import type { PixelRect } from '../tiled/model';
import type { Pixels } from '../../sheet/png';

/** Part of an image, and where it goes inside its cell of an atlas. */
export interface Patch {
  readonly pixels: Pixels;
  readonly from: PixelRect;
  readonly to: PixelRect;
  /** As in `kiln.tilemap`: 1 horizontal, 2 vertical and 4 diagonal. */
  readonly flips: number;
}

/** A longer side would be drawn at a lower resolution. */
const MAX_SIDE = 8192;

/** The columns and rows that `count` cells need, or undefined if no image can hold them. */
export function atlasGrid(count: number, [width, height]: Vec2): Vec2 | undefined {
  const columns = Math.min(count, Math.ceil(Math.sqrt((count * height) / width)));
  const rows = Math.ceil(count / columns);
  const [across, down] = [columns * width, rows * height];
  return Math.max(across, down) <= MAX_SIDE && across * down <= LIMITS.imagePixels / 4
    ? [columns, rows]
    : undefined;
}

export function paintAtlas(patches: readonly Patch[], cell: Vec2, [columns, rows]: Vec2): Pixels {
  const [width, height] = [columns * cell[0], rows * cell[1]];
  const data = new Uint8Array(width * height * 4);
  patches.forEach(({ pixels, from, to, flips }, index) => {
    const [left, top] = [(index % columns) * cell[0] + to[0], Math.floor(index / columns) * cell[1] + to[1]];
    for (let y = 0; y < to[3]; y++) {
      const down = (flips & 2 ? to[3] - y - 0.5 : y + 0.5) / to[3];
      for (let x = 0; x < to[2]; x++) {
        const across = (flips & 1 ? to[2] - x - 0.5 : x + 0.5) / to[2];
        const column = from[0] + Math.floor((flips & 4 ? down : across) * from[2]);
        const row = from[1] + Math.floor((flips & 4 ? across : down) * from[3]);
        const [source, target] = [(row * pixels.width + column) * 4, ((top + y) * width + left + x) * 4];
        for (let channel = 0; channel < 4; channel++) data[target + channel] = pixels.data[source + channel];
      }
    }
  });
  return { width, height, data };
}
