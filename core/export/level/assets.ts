import { KilnError } from '../../base/problem';
import type { Project } from '../../content';
import type { Vec2 } from '../../math';
import { fileKindOf, stemOf } from '../../project';
import { checkPixelSize, declaredSize, sheetFrames, WHOLE_IMAGE } from '../../sheet';
import { decodePng, encodePng, type Pixels } from '../../sheet/png';
import { shippedImage } from '../aseprite';
import type { Art, PixelRect } from './model';

/** Where the images that an export makes itself go. */
export const MADE_FOLDER = 'kiln-art';
export const WHITE_TEXTURE = 'procedural:white';

type Pixel = readonly [red: number, green: number, blue: number, alpha: number];

export function paintedArt(name: string, size: Vec2, pixel: (x: number, y: number) => Pixel): Art {
  checkPixelSize(size);
  const [width, height] = size;
  const data = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) data.set(pixel(at % width, Math.floor(at / width)), at * 4);
  return { path: `${MADE_FOLDER}/${name}.png`, bytes: encodePng({ width, height, data }), size };
}

const decoded = new WeakMap<Art, Pixels | undefined>();

/** An image whose every pixel is one of `source`, or clear. Undefined unless that is a PNG. */
export function redrawnArt(
  name: string,
  source: Art,
  size: Vec2,
  from: (x: number, y: number) => Vec2 | undefined,
): Art | undefined {
  if (!decoded.has(source)) decoded.set(source, decodePng(source.bytes));
  const pixels = decoded.get(source);
  if (!pixels) return undefined;
  const { width, data } = pixels;
  return paintedArt(name, size, (x, y) => {
    const place = from(x, y);
    if (!place) return [0, 0, 0, 0];
    const at = (place[1] * width + place[0]) * 4;
    return [data[at], data[at + 1], data[at + 2], data[at + 3]];
  });
}

function badge(x: number, y: number): Pixel {
  const away = Math.hypot(x - 31.5, y - 31.5);
  if (away < 27) return away < 12 ? [240, 138, 60, 255] : [244, 241, 232, 255];
  return [44, 53, 80, away < 31 ? 255 : 0];
}

const PROCEDURAL = new Map<string, () => Art>([
  [WHITE_TEXTURE, () => paintedArt('white', [8, 8], () => [255, 255, 255, 255])],
  ['procedural:badge', () => paintedArt('badge', [64, 64], badge)],
  [
    'procedural:checkerboard',
    () =>
      paintedArt('checkerboard', [32, 32], (x, y) =>
        ((x >> 3) + (y >> 3)) % 2 === 0 ? [232, 232, 236, 255] : [139, 143, 156, 255],
      ),
  ],
]);

/** A frame's pixels, or undefined if the sheet has no such frame. */
export function pixelsOf({ sheet, size }: Art, frame: string): PixelRect | undefined {
  const rect = frame === '' ? WHOLE_IMAGE : sheet && sheetFrames(sheet).get(frame);
  if (!rect) return undefined;
  const [x, y, width, height] = rect.map((part, side) => Math.round(part * size[side % 2]));
  return [x, y, Math.max(width, 1), Math.max(height, 1)];
}

/** The files of one export, and the way from a scene's references to them. */
export class ExportFiles {
  readonly files = new Map<string, Uint8Array>();
  private readonly images = new Map<string, Art>();
  private readonly madeImages = new Map<string, Art | undefined>();

  /** `extension` is that of an exported scene. `checked` holds the files that have been read already. */
  constructor(
    readonly project: Project,
    private readonly extension: string,
    private readonly checked?: ReadonlyMap<string, Uint8Array>,
  ) {}

  /** An image that the export draws itself, once for each name. */
  made(name: string, draw: () => Art | undefined): Art | undefined {
    if (!this.madeImages.has(name)) this.madeImages.set(name, draw());
    return this.madeImages.get(name);
  }

  /** Takes a file into the export, and answers its path there. */
  add({ path, bytes }: Pick<Art, 'path' | 'bytes'>): string {
    this.files.set(path, bytes);
    return path;
  }

  sceneName(path: string): string {
    return `${stemOf(path.replace(/\.scene\.json$/i, '.scene'))}.${this.extension}`;
  }

  /** Undefined for a built-in texture that has no picture outside Kiln. */
  texture(reference: string, document: string): { art: Art; frame: string } | undefined {
    const made = PROCEDURAL.get(reference);
    const { path, frame = '' } = this.project.index.resolveTexture(reference, document) ?? {};
    if (made) return { art: this.made(reference, made)!, frame };
    if (path === undefined) return undefined;
    if (!this.images.has(path)) this.images.set(path, this.readImage(path));
    return { art: this.images.get(path)!, frame };
  }

  /** What an asset field holds in the export. Scripts and prefabs mean nothing there, so they keep just their name. */
  asset(reference: string, document: string): { path: string; copied: boolean } {
    const { path, frame } = this.project.index.resolveTexture(reference, document) ?? {};
    if (path === undefined) return { path: reference, copied: reference === '' };
    const kind = fileKindOf(path);
    if (kind === 'scene') return { path: this.sceneName(path), copied: true };
    if (kind === 'script' || kind === 'prefab') return { path, copied: false };
    const shipped = this.add(
      kind === 'image' ? this.texture(reference, document)!.art : { path, bytes: this.read(path) },
    );
    return frame ? { path: `${shipped}#${frame}`, copied: false } : { path: shipped, copied: true };
  }

  private read(path: string): Uint8Array {
    const bytes = this.checked?.get(path) ?? this.project.files.read(path);
    if (!bytes) throw new KilnError('missing-asset', `"${path}" is missing.`, { file: path });
    return bytes;
  }

  private readImage(path: string): Art {
    const [shipped, bytes] = shippedImage(path, this.read(path));
    const size = declaredSize(bytes);
    if (!size) {
      const cause = 'It is damaged, or is not a PNG, JPEG, WebP, GIF or BMP image.';
      throw new KilnError('unreadable-asset', `"${path}" cannot be read. ${cause}`, { file: path });
    }
    checkPixelSize(size, path);
    const sheet = this.project.sheetOf(path);
    return { path: shipped, bytes, size, sheet: sheet === 'broken' ? undefined : sheet };
  }
}
