import { checkImageSize, checkPixelSize } from '../../../core/sheet';
import { bitmapSource } from './bitmap-source';
import { Picture } from './picture';

/** The longest side that every desktop GPU takes. A longer image is drawn at lower resolution. */
const MAX_TEXTURE_SIDE = 8192;

/** Throws, with the cause, if the image is damaged or past the limits. */
export async function decodePicture(bytes: Uint8Array<ArrayBuffer>, smooth: boolean): Promise<Picture> {
  checkImageSize(bytes);
  let bitmap = await createImageBitmap(bitmapSource(bytes), { premultiplyAlpha: 'premultiply' }).catch(() => {
    throw new Error('It is damaged, or is not a PNG, JPEG, WebP, GIF, BMP or Aseprite image.');
  });
  const { width, height } = bitmap;
  checkPixelSize([width, height]);
  if (Math.max(width, height) > MAX_TEXTURE_SIDE) {
    const [resizeWidth, resizeHeight] = [width, height].map((side) => Math.min(side, MAX_TEXTURE_SIDE));
    bitmap = await createImageBitmap(bitmap, { resizeWidth, resizeHeight });
  }
  return new Picture(width, height, () => bitmap, smooth);
}
