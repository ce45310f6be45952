/** Tells an image that has gained rows or columns from the same art scaled, by a short note of how it was. */
import { z } from 'zod';
import { viewOf } from '../base/bytes';
import { encodeText } from '../json/text';
import { sameNumbers, type Vec2 } from '../math/transform';
import { decodeImage } from './decode';
import { cellSizeOf, fitSheet, imageChange, resizeSheet, withPixelSizes } from './fit';
import { sheetFrames } from './frames';
import { checkImageSize, declaredSize } from './image-size';
import type { Pixels } from './png';
import type { Sheet } from './types';

const SAMPLES = 64;
/** An artist may also retouch. */
const LEAST_KEPT = 0.8;
/** Decoding a larger image at each of its saves would be felt. */
const MOST_SAMPLED_PIXELS = 1024 * 1024;
/** Its multiples spread evenly, and fall in step with no grid. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

export const imageNoteSchema = z.object({
  /** Checksums, of where the sheet cuts and of the image's file. */
  cuts: z.number(),
  file: z.number(),
  size: z.tuple([z.int().positive(), z.int().positive()]).readonly(),
  /** The column, row and colour of some drawn pixels. None, if the image is large or of another format. */
  samples: z.array(z.tuple([z.int().nonnegative(), z.int().nonnegative(), z.number()])),
});
export type ImageNote = z.infer<typeof imageNoteSchema>;

function checksum(bytes: Uint8Array): number {
  let sum = 0;
  for (let at = 0; at < bytes.length; at++) sum = (Math.imul(sum, 31) + bytes[at]) | 0;
  return sum;
}

function cutsOf(sheet: Sheet): number {
  return checksum(encodeText([...sheetFrames(sheet).values()].join()));
}

function colourAt({ width, data }: Pixels, column: number, row: number): number {
  return viewOf(data).getUint32((Math.floor(row) * width + Math.floor(column)) * 4);
}

function sample(pixels: Pixels): ImageNote['samples'] {
  const drawn: number[] = [];
  for (let at = 0; at < pixels.width * pixels.height; at++) if (pixels.data[at * 4 + 3] > 0) drawn.push(at);
  return Array.from({ length: drawn.length > 0 ? SAMPLES : 0 }, (_, index) => {
    const at = drawn[Math.floor(((index * GOLDEN_RATIO) % 1) * drawn.length)];
    const [column, row] = [at % pixels.width, Math.floor(at / pixels.width)];
    return [column, row, colourAt(pixels, column, row)];
  });
}

/** `before` itself if that still holds. Undefined for a file that is damaged, perhaps because it is half written. */
export function noteImage(sheet: Sheet, image: Uint8Array, before?: ImageNote): ImageNote | undefined {
  const [cuts, file, size] = [cutsOf(sheet), checksum(image), declaredSize(image)];
  if (before?.file === file) return before.cuts === cuts ? before : { ...before, cuts };
  if (!size) return undefined;
  if (size[0] * size[1] > MOST_SAMPLED_PIXELS) return { cuts, file, size, samples: [] };
  const pixels = decodeImage(image);
  return pixels || !before?.samples.length
    ? { cuts, file, size, samples: pixels ? sample(pixels) : [] }
    : undefined;
}

/** The sheet for an image that has grown since the note. Undefined if it has not, or the sheet was cut anew. */
export function grownSheet(saved: Sheet, note: ImageNote, image: Uint8Array): Sheet | undefined {
  const [from, to] = [note.size, declaredSize(image)];
  if (!to || to[0] < from[0] || to[1] < from[1] || sameNumbers(from, to)) return undefined;
  if (note.cuts !== cutsOf(saved) || imageChange(saved, from) === 'scaled') return undefined;
  checkImageSize(image);
  const sheet = withPixelSizes(fitSheet(saved, from), from);
  if (sheet.grid && !sheet.grid.cell) return undefined;
  return hasGrown(sheet, note, image, to) ? resizeSheet(sheet, to) : undefined;
}

function hasGrown(sheet: Sheet, { size, samples }: ImageNote, image: Uint8Array, to: Vec2): boolean {
  const keepsShape = to[0] * size[1] === to[1] * size[0];
  if (samples.length === 0) {
    const cell = cellSizeOf(sheet);
    const step = (axis: number): number => cell![axis] + (sheet.grid?.spacing?.[axis] ?? 0);
    return !keepsShape && !!cell && [0, 1].every((axis) => (to[axis] - size[axis]) % step(axis) === 0);
  }
  const pixels = decodeImage(image);
  if (!pixels) return false;
  const found = (across: number, down: number): number =>
    samples.filter(
      ([column, row, colour]) => colourAt(pixels, (column + 0.5) * across, (row + 0.5) * down) === colour,
    ).length;
  const kept = found(1, 1);
  // Art of few colours keeps most of them in place when it is scaled, too.
  return (
    kept >= samples.length * LEAST_KEPT && (!keepsShape || kept > found(to[0] / size[0], to[1] / size[1]))
  );
}
