import { flattenAseprite } from '../../../core/sheet/aseprite/flatten';
import { asepriteHeader } from '../../../core/sheet/aseprite/read';

/** What the browser can make a bitmap of. Throws if it is a damaged Aseprite file. */
export function bitmapSource(bytes: Uint8Array, file?: string): ImageBitmapSource {
  if (!asepriteHeader(bytes)) return new Blob([bytes as BlobPart]);
  const { width, height, data } = flattenAseprite(bytes, file);
  return new ImageData(new Uint8ClampedArray(data.buffer as ArrayBuffer), width, height);
}
