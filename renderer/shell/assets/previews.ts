// Images and sheets as Assets shows them. Caches go by URL, which changes when the file does.
import { KilnError } from '../../../core/base/problem';
import type { Vec2 } from '../../../core/math';
import { fileKindOf } from '../../../core/project';
import {
  checkImageSize,
  declaredSize,
  fitSheet,
  impliedSheet,
  isAsepritePath,
  readSheet,
  sheetPathsOf,
  type Sheet,
} from '../../../core/sheet';
import { useProject } from '../app';
import { fetchBytes } from '../../runtime/files';
import { bitmapSource } from '../../drawing/assets/bitmap-source';

/** Rows that only fly past in a scroll are gone within this time, and load nothing. */
export const SETTLE_MS = 40;

const MOST_IMAGES = 400;
const MOST_PIXELS = 32_000_000;

const images = new Map<string, { readonly image: Promise<ImageBitmap>; pixels: number }>();

export async function bytesOf(file: string): Promise<Uint8Array> {
  const bytes = await fetchBytes(useProject().urlOf(file));
  if (!bytes) throw new KilnError('unreadable', 'The file cannot be read.', { file });
  return bytes;
}

async function decode(file: string): Promise<ImageBitmap> {
  const bytes = await bytesOf(file);
  checkImageSize(bytes, file);
  return createImageBitmap(bitmapSource(bytes, file)).catch(() => {
    throw new KilnError('bad-image', 'The image is damaged, or in a format that Kiln cannot read.', { file });
  });
}

function forgetOldest(): void {
  let pixels = [...images.values()].reduce((sum, entry) => sum + entry.pixels, 0);
  for (const [url, entry] of images) {
    if (images.size === 1 || (images.size <= MOST_IMAGES && pixels <= MOST_PIXELS)) return;
    images.delete(url);
    pixels -= entry.pixels;
  }
}

export function imageIsCached(path: string): boolean {
  return images.has(useProject().urlOf(path));
}

export async function loadImage(path: string): Promise<ImageBitmap> {
  const url = useProject().urlOf(path);
  const entry = images.get(url) ?? { image: decode(path), pixels: 0 };
  images.delete(url);
  images.set(url, entry);
  const image = await entry.image;
  if (entry.pixels === 0) {
    entry.pixels = image.width * image.height;
    forgetOldest();
  }
  return image;
}

/** The sheet that slices an image, if there is one. */
export function sheetFileOf(path: string): string | undefined {
  if (fileKindOf(path) !== 'image') return undefined;
  const { index } = useProject();
  return sheetPathsOf(path).find((file) => index.has(file));
}

/** The file that says what an image's frames are: its sheet, or itself if it is Aseprite's. */
export function framesFileOf(path: string): string | undefined {
  return sheetFileOf(path) ?? (isAsepritePath(path) ? path : undefined);
}

/** In pixels, without decoding the image. Undefined if it cannot be read. */
export function sizeOf(path: string): Promise<Vec2 | undefined> {
  return bytesOf(path).then(declaredSize, () => undefined);
}

/** As it is saved. */
export async function loadSheet(file: string): Promise<Sheet> {
  return readSheet(await bytesOf(file), file);
}

/** An image's sheet, fitted to the size that the image has now. */
export async function loadSheetOf(path: string): Promise<Sheet | undefined> {
  const file = sheetFileOf(path);
  if (file === undefined) return isAsepritePath(path) ? impliedSheet(await bytesOf(path)) : undefined;
  const [sheet, size] = await Promise.all([loadSheet(file), sizeOf(path)]);
  return size ? fitSheet(sheet, size) : sheet;
}
