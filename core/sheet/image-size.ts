import { imageMeta } from 'image-meta';
import { checkLimit } from '../base/limits';
import type { Vec2 } from '../math/transform';
import { asepriteGrid } from './aseprite/frames';

/** Throws if an image's header declares a size past the limits. */
export function checkImageSize(bytes: Uint8Array, file?: string): void {
  checkPixelSize(declaredSize(bytes) ?? [0, 0], file);
}

export function checkPixelSize([width, height]: Vec2, file?: string): void {
  checkLimit('imageSide', Math.max(width, height), { file });
  checkLimit('imagePixels', width * height, { file });
}

const FORMATS = new Set(['png', 'jpg', 'webp', 'gif', 'bmp']);

/** The size that an image's header declares, so that a huge one is refused before it is decoded. */
export function declaredSize(bytes: Uint8Array): Vec2 | undefined {
  const frames = asepriteGrid(bytes);
  if (frames) return frames.size;
  try {
    const { type = '', width, height } = imageMeta(bytes);
    return FORMATS.has(type) ? [width, height] : undefined;
  } catch {
    return undefined;
  }
}
