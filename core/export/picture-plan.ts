// What a host and the page that draws a picture say to each other.
import { limitError, LIMITS } from '../base/limits';
import { KilnError, type Problem } from '../base/problem';
import type { Vec2 } from '../math';

/** A change, as a figure in the world. */
export interface Mark {
  readonly change: 'added' | 'removed' | 'changed';
  readonly points: readonly Vec2[];
}

export interface PicturePlan<Files = ReadonlyMap<string, Uint8Array>> {
  readonly file: string;
  readonly files: Files;
  /** Back to front. */
  readonly rooms: readonly { readonly scene: string; readonly position: Vec2 }[];
  readonly marks: readonly Mark[];
  readonly scale: number;
  /** With the scale multiplied in. */
  readonly pixelsPerUnit: number;
}

/** Files and the PNG cross as base 64. */
export type PagePlan = PicturePlan<readonly (readonly [path: string, content: string])[]>;
export interface PageAnswer {
  readonly png?: string;
  readonly problems: readonly Problem[];
}

/** Throws past the limits on an image, with a scale that would fit. */
export function checkPictureSize([width, height]: Vec2, { file, scale }: PagePlan): void {
  const bySide = LIMITS.imageSide / Math.max(width, height);
  const fits = Math.min(bySide, Math.sqrt(LIMITS.imagePixels / (width * height)));
  if (fits >= 1) return;
  const { message } = limitError(bySide < 1 ? 'imageSide' : 'imagePixels');
  const offer = 2 ** Math.floor(Math.log2(scale * fits));
  const advice = `Draw it smaller, with --scale ${offer}.`;
  throw new KilnError(
    'picture-too-large',
    `The picture would be ${width} × ${height} pixels. ${message} ${advice}`,
    { file },
  );
}
