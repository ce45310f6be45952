import { checkLimit } from '../base/limits';
import type { Vec2 } from '../math/transform';

/** Throws if an image's header declares a size past the limits. */
export function checkImageSize(bytes: Uint8Array, file?: string): void {
  checkPixelSize(declaredSize(bytes) ?? [0, 0], file);
}

export function checkPixelSize([width, height]: Vec2, file?: string): void {
  checkLimit('imageSide', Math.max(width, height), { file });
  checkLimit('imagePixels', width * height, { file });
}

/** The size that an image's header declares, so that a huge one is refused before it is decoded. */
export function declaredSize(bytes: Uint8Array): Vec2 | undefined {
  if (bytes.length < 30) return undefined;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const has = (text: string, at: number): boolean =>
    [...text].every((letter, index) => bytes[at + index] === letter.charCodeAt(0));
  if (has('PNG', 1) && has('IHDR', 12)) return [view.getUint32(16), view.getUint32(20)];
  if (has('GIF8', 0)) return [view.getUint16(6, true), view.getUint16(8, true)];
  if (has('BM', 0)) return [view.getInt32(18, true), Math.abs(view.getInt32(22, true))];
  if (has('WEBPVP8 ', 8)) return [view.getUint16(26, true) & 0x3fff, view.getUint16(28, true) & 0x3fff];
  if (has('WEBPVP8X', 8)) return [(view.getUint32(23, true) >>> 8) + 1, (view.getUint32(26, true) >>> 8) + 1];
  if (has('WEBPVP8L', 8)) {
    const bits = view.getUint32(21, true);
    return [(bits & 0x3fff) + 1, ((bits >>> 14) & 0x3fff) + 1];
  }
  return view.getUint16(0) === 0xffd8 ? jpegSize(view) : undefined;
}

function jpegSize(view: DataView): Vec2 | undefined {
  for (
    let at = 2;
    at + 9 <= view.byteLength && view.getUint8(at) === 0xff;
    at += 2 + view.getUint16(at + 2)
  ) {
    const marker = view.getUint8(at + 1);
    const startsFrame = marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);
    if (startsFrame) return [view.getUint16(at + 7), view.getUint16(at + 5)];
  }
  return undefined;
}
