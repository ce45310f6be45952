/** The structure of an Aseprite file. Pixels stay packed until `flatten.ts` needs them. */
import { viewOf } from '../../base/bytes';
import { KilnError } from '../../base/problem';
import type { Vec2 } from '../../math/transform';

export interface Layer {
  /** False also inside a hidden group, and for a reference layer. */
  readonly shown: boolean;
  readonly isBackground: boolean;
  readonly blend: number;
  /** From 0 to 1, with that of its groups. */
  readonly opacity: number;
  readonly tileset?: number;
}

export interface Packed {
  readonly size: Vec2;
  readonly bytes: Uint8Array;
  readonly compressed: boolean;
}

export interface Cel {
  readonly layer: number;
  readonly at: Vec2;
  readonly opacity: number;
  /** How many layers it is moved forward in this frame. */
  readonly lift: number;
  readonly content: Packed;
  /** In a tilemap layer, the bits of an entry that hold each of these. */
  readonly masks?: readonly [id: number, flipX: number, flipY: number, transpose: number];
}

export interface Tag {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly reversed: boolean;
  readonly bounces: boolean;
  /** 0 is for ever. */
  readonly repeats: number;
}

export interface Aseprite {
  readonly size: Vec2;
  readonly bytesPerPixel: number;
  readonly transparentIndex: number;
  readonly layers: Layer[];
  readonly frames: { readonly milliseconds: number; readonly cels: Cel[]; readonly palette: Uint8Array }[];
  readonly tags: Tag[];
  /** By id: the tiles, one below the other. */
  readonly tilesets: Map<number, { readonly tile: Vec2; readonly content: Packed }>;
}

const HEADER_BYTES = 128;
const [FILE_MAGIC, FRAME_MAGIC] = [0xa5e0, 0xf1fa];
const CHUNK = { oldPalette: 4, layer: 0x2004, cel: 0x2005, tags: 0x2018, palette: 0x2019, tileset: 0x2023 };
const CEL = { raw: 0, linked: 1, tilemap: 3 };
const TILEMAP_LAYER = 2;

export function damagedAseprite(cause: string, file?: string): KilnError {
  return new KilnError('bad-image', `The Aseprite file is damaged: ${cause}.`, { file });
}

class Cursor {
  private at = 0;
  constructor(private readonly bytes: Uint8Array) {}

  take(length = this.bytes.length - this.at): Uint8Array {
    if (length < 0 || this.at + length > this.bytes.length) throw new RangeError('it is cut short');
    return this.bytes.subarray(this.at, (this.at += length));
  }
  skip(length: number): this {
    this.take(length);
    return this;
  }
  byte = (): number => this.take(1)[0];
  word = (): number => viewOf(this.take(2)).getUint16(0, true);
  short = (): number => viewOf(this.take(2)).getInt16(0, true);
  long = (): number => viewOf(this.take(4)).getUint32(0, true);
  size = (): Vec2 => [this.word(), this.word()];
  text = (): string => new TextDecoder().decode(this.take(this.word()));
  /** A part that starts with its own length. */
  part = (): Cursor => new Cursor(this.take(this.long() - 4));
}

/** The count of frames and their size. Undefined for any other kind of file. */
export function asepriteHeader(bytes: Uint8Array): { count: number; size: Vec2 } | undefined {
  const header = new Cursor(bytes);
  if (bytes.length < HEADER_BYTES || header.skip(4).word() !== FILE_MAGIC) return undefined;
  return { count: header.word(), size: header.size() };
}

export function readAseprite(bytes: Uint8Array, file?: string): Aseprite {
  try {
    return readFrames(bytes);
  } catch (error) {
    throw error instanceof RangeError ? damagedAseprite(error.message, file) : error;
  }
}

function readFrames(bytes: Uint8Array): Aseprite {
  const { count = 0, size } = asepriteHeader(bytes) ?? {};
  if (!size || count * size[0] * size[1] === 0) throw new RangeError('its header is not valid');
  const header = new Cursor(bytes).skip(12);
  const [depth, flags, speed] = [header.word(), header.long(), header.word()];
  if (![8, 16, 32].includes(depth)) throw new RangeError(`it has ${depth} bits for a pixel`);
  const transparentIndex = header.skip(8).byte();
  const sprite: Aseprite = {
    size,
    bytesPerPixel: depth / 8,
    transparentIndex,
    layers: [],
    frames: [],
    tags: [],
    tilesets: new Map(),
  };
  const body = new Cursor(bytes).skip(HEADER_BYTES);
  const groups: Layer[] = [];
  let palette = new Uint8Array(1024);
  let hasNewPalette = false;
  while (sprite.frames.length < count) {
    const frame = body.part();
    if (frame.word() !== FRAME_MAGIC)
      throw new RangeError(`frame ${sprite.frames.length + 1} is not a frame`);
    const [fewChunks, milliseconds] = [frame.word(), frame.word() || speed || 100];
    const cels: Cel[] = [];
    for (let left = frame.skip(2).long() || fewChunks; left > 0; left--) {
      const chunk = frame.part();
      const type = chunk.word();
      hasNewPalette ||= type === CHUNK.palette;
      if (type === CHUNK.layer) sprite.layers.push(readLayer(chunk, groups, flags));
      else if (type === CHUNK.cel) cels.push(readCel(chunk, sprite));
      else if (type === CHUNK.tags) readTags(chunk, sprite.tags, count);
      else if (type === CHUNK.tileset) readTileset(chunk, sprite);
      else if (type === CHUNK.palette) readPalette(chunk, (palette = palette.slice()));
      else if (type === CHUNK.oldPalette && !hasNewPalette)
        readOldPalette(chunk, (palette = palette.slice()));
    }
    sprite.frames.push({ milliseconds, cels, palette });
  }
  return sprite;
}

/** `groups` holds the last layer read at each depth. */
function readLayer(chunk: Cursor, groups: Layer[], fileFlags: number): Layer {
  const [flags, type, depth] = [chunk.word(), chunk.word(), chunk.word()];
  const [blend, opacity] = [chunk.skip(4).word(), chunk.byte() / 255];
  chunk.skip(3).text();
  const group = groups[depth - 1] ?? { shown: true, opacity: 1 };
  const hasOpacity = fileFlags & (type === 1 ? 2 : 1);
  return (groups[depth] = {
    shown: group.shown && (flags & 65) === 1,
    isBackground: (flags & 8) !== 0,
    blend,
    opacity: group.opacity * (hasOpacity ? opacity : 1),
    tileset: type === TILEMAP_LAYER ? chunk.long() : undefined,
  });
}

function readCel(chunk: Cursor, { layers, frames }: Aseprite): Cel {
  const [layer, x, y] = [chunk.word(), chunk.short(), chunk.short()];
  const [opacity, type, lift] = [chunk.byte() / 255, chunk.word(), chunk.short()];
  if (layer >= layers.length || type > CEL.tilemap) throw new RangeError('a cel is not valid');
  const cel = { layer, at: [x, y], opacity, lift } as const;
  chunk.skip(5);
  if (type === CEL.linked) {
    const original = frames[chunk.word()]?.cels.find((other) => other.layer === layer);
    if (!original) throw new RangeError('a cel is linked to one that is missing');
    return { ...original, ...cel };
  }
  const size = chunk.size();
  if (type !== CEL.tilemap)
    return { ...cel, content: { size, bytes: chunk.take(), compressed: type !== CEL.raw } };
  const masks = [chunk.skip(2).long(), chunk.long(), chunk.long(), chunk.long()] as const;
  return { ...cel, masks, content: { size, bytes: chunk.skip(10).take(), compressed: true } };
}

function readTags(chunk: Cursor, tags: Tag[], frames: number): void {
  const count = chunk.word();
  for (chunk.skip(8); tags.length < count;) {
    const [[from, to], direction, repeats] = [chunk.size(), chunk.byte(), chunk.word()];
    const name = chunk.skip(10).text();
    const [reversed, bounces] = [direction % 2 === 1, direction >= 2];
    tags.push({
      name,
      from: Math.min(from, frames - 1),
      to: Math.min(to, frames - 1),
      reversed,
      bounces,
      repeats,
    });
  }
}

function readTileset(chunk: Cursor, { tilesets }: Aseprite): void {
  const [id, flags, count, tile] = [chunk.long(), chunk.long(), chunk.long(), chunk.size()];
  chunk.skip(16).text();
  if (!(flags & 2)) return;
  const bytes = chunk.take(chunk.skip(flags & 1 ? 8 : 0).long());
  tilesets.set(id, { tile, content: { size: [tile[0], tile[1] * count], bytes, compressed: true } });
}

function readPalette(chunk: Cursor, palette: Uint8Array): void {
  const [first, last] = [chunk.skip(4).long(), Math.min(chunk.long(), 255)];
  chunk.skip(8);
  for (let index = first; index <= last; index++) {
    const isNamed = chunk.word() & 1;
    palette.set(chunk.take(4), index * 4);
    if (isNamed) chunk.text();
  }
}

function readOldPalette(chunk: Cursor, palette: Uint8Array): void {
  for (let packets = chunk.word(), index = 0; packets > 0; packets--) {
    index += chunk.byte();
    for (let left = chunk.byte() || 256; left > 0; left--, index++) {
      const colour = chunk.take(3);
      if (index < 256) palette.set([...colour, 255], index * 4);
    }
  }
}
