import { unpack, viewOf } from '../../base/bytes';
import { checkLimit } from '../../base/limits';
import { KilnError } from '../../base/problem';
import type { Vec2 } from '../../math/transform';
import { checkPixelSize } from '../image-size';
import type { Pixels } from '../png';
import { BLENDS } from './blend';
import { asepriteGrid } from './frames';
import { damagedAseprite, readAseprite, type Aseprite, type Cel, type Layer, type Packed } from './read';

/** The pixels of all cels together may be this many times those of the largest image. */
const MOST_OVERDRAW = 4;

/** Which of its source's pixels a cel shows at a point, or -1 for none. */
interface Source {
  readonly size: Vec2;
  readonly bytes: Uint8Array;
  indexAt(x: number, y: number): number;
}

const flattened = new WeakMap<Uint8Array, Pixels>();

/** For the checker and the export after it, which both need the pixels of the same bytes. Do not change them. */
export function flattenedOnce(bytes: Uint8Array, file?: string): Pixels {
  if (!flattened.has(bytes)) flattened.set(bytes, flattenAseprite(bytes, file));
  return flattened.get(bytes)!;
}

/** The picture that Aseprite shows: each frame's visible layers, blended. Throws, with the cause, if it is damaged. */
export function flattenAseprite(bytes: Uint8Array, file?: string): Pixels {
  const sprite = readAseprite(bytes, file);
  const { columns, size } = asepriteGrid(bytes)!;
  checkPixelSize(size, file);
  const image = { width: size[0], height: size[1], data: new Uint8Array(size[0] * size[1] * 4) };
  const sources = new Sources(sprite, file);
  sprite.frames.forEach(({ cels, palette }, index) => {
    const corner: Vec2 = [(index % columns) * sprite.size[0], Math.floor(index / columns) * sprite.size[1]];
    for (const cel of cels.toSorted((a, b) => a.layer + a.lift - b.layer - b.lift || a.lift - b.lift)) {
      const layer = sprite.layers[cel.layer];
      if (layer.shown) drawCel(image, corner, sprite, cel, sources.of(cel), colours(sprite, layer, palette));
    }
  });
  return image;
}

class Sources {
  private readonly tilesets = new Map<Packed, Uint8Array>();
  private spent = 0;

  constructor(
    private readonly sprite: Aseprite,
    private readonly file: string | undefined,
  ) {}

  of({ content, masks, layer }: Cel): Source {
    const { bytesPerPixel, layers, tilesets } = this.sprite;
    const [columns, rows] = content.size;
    if (!masks)
      return {
        size: content.size,
        bytes: this.unpack(content, bytesPerPixel),
        indexAt: (x, y) => y * columns + x,
      };
    const tileset = tilesets.get(layers[layer].tileset ?? -1);
    if (!tileset) throw damagedAseprite('a tilemap layer has no tiles in the file', this.file);
    const bytes = this.tilesets.get(tileset.content) ?? this.unpack(tileset.content, bytesPerPixel);
    this.tilesets.set(tileset.content, bytes);
    const entries = viewOf(this.unpack(content, 4));
    const [[width, height], [id, flipX, flipY, transpose]] = [tileset.tile, masks];
    this.spend(columns * width * rows * height);
    const indexAt = (x: number, y: number): number => {
      const entry = entries.getUint32((Math.floor(y / height) * columns + Math.floor(x / width)) * 4, true);
      const across = entry & flipX ? width - 1 - (x % width) : x % width;
      const down = entry & flipY ? height - 1 - (y % height) : y % height;
      const index =
        (entry & id) * width * height + (entry & transpose ? across * width + down : down * width + across);
      return (entry & id) > 0 && index * bytesPerPixel < bytes.length ? index : -1;
    };
    return { size: [columns * width, rows * height], bytes, indexAt };
  }

  private spend(pixels: number): void {
    checkLimit('imagePixels', (this.spent += pixels / MOST_OVERDRAW), { file: this.file });
  }

  private unpack({ size: [width, height], bytes, compressed }: Packed, bytesEach: number): Uint8Array {
    checkLimit('imagePixels', width * height, { file: this.file });
    this.spend(width * height);
    const length = width * height * bytesEach;
    try {
      if (compressed) return unpack(bytes, 'zlib', length);
      if (bytes.length >= length) return bytes;
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
    }
    throw damagedAseprite("a cel's pixels cannot be read", this.file);
  }
}

/** Puts the red, green, blue and alpha of one pixel into `out`. */
type Colours = (bytes: Uint8Array, index: number, out: number[]) => void;

function colours({ bytesPerPixel, transparentIndex }: Aseprite, layer: Layer, palette: Uint8Array): Colours {
  const copy: Colours = (bytes, index, out) => {
    for (let channel = 0; channel < 4; channel++) out[channel] = bytes[index * 4 + channel];
  };
  if (bytesPerPixel === 4) return copy;
  if (bytesPerPixel === 2)
    return (bytes, index, out) => void (out.fill(bytes[index * 2])[3] = bytes[index * 2 + 1]);
  return (bytes, index, out) => {
    copy(palette, bytes[index], out);
    if (bytes[index] === transparentIndex && !layer.isBackground) out[3] = 0;
  };
}

function drawCel(
  { data, width }: Pixels,
  corner: Vec2,
  sprite: Aseprite,
  cel: Cel,
  source: Source,
  read: Colours,
): void {
  const { opacity, blend: mode } = sprite.layers[cel.layer];
  const [left, top] = cel.at;
  const [right, bottom] = [0, 1].map((axis) => Math.min(sprite.size[axis], cel.at[axis] + source.size[axis]));
  const [blend, pixel] = [BLENDS[mode], [0, 0, 0, 0]];
  const fractions = (rgb: Iterable<number>): number[] => Array.from(rgb, (channel) => channel / 255);
  for (let y = Math.max(0, top); y < bottom; y++) {
    for (let x = Math.max(0, left); x < right; x++) {
      const index = source.indexAt(x - left, y - top);
      if (index < 0) continue;
      read(source.bytes, index, pixel);
      const over = (pixel[3] / 255) * opacity * cel.opacity;
      if (over === 0) continue;
      const at = ((corner[1] + y) * width + corner[0] + x) * 4;
      const under = data[at + 3] / 255;
      const alpha = over + under * (1 - over);
      const mixed = blend?.(fractions(data.subarray(at, at + 3)), fractions(pixel.slice(0, 3)));
      for (let channel = 0; channel < 3; channel++) {
        const colour = mixed ? pixel[channel] * (1 - under) + mixed[channel] * 255 * under : pixel[channel];
        data[at + channel] = Math.round((colour * over + data[at + channel] * under * (1 - over)) / alpha);
      }
      data[at + 3] = Math.round(alpha * 255);
    }
  }
}
