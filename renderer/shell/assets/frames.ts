// A sheet's frames, in image pixels.
import type { Vec2 } from '../../../core/math';
import { sheetFrames, type Sheet } from '../../../core/sheet';

export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export interface Frame extends Rect {
  readonly name: string;
  /** Drawn by hand, rather than a cell of the grid. */
  readonly free: boolean;
}

export function framesOf(sheet: Sheet, [width, height]: Vec2): Frame[] {
  const pixels = (fraction: number, size: number): number => Math.round(fraction * size * 100) / 100;
  return Array.from(sheetFrames(sheet), ([name, rect]) => ({
    name,
    free: Object.hasOwn(sheet.sprites ?? {}, name),
    x: pixels(rect[0], width),
    y: pixels(rect[1], height),
    width: pixels(rect[2], width),
    height: pixels(rect[3], height),
  }));
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}
