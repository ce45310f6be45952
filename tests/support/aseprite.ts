// Writes small Aseprite files.
import { deflateSync } from 'node:zlib';

const words = (...values) => Buffer.from(Uint16Array.from(values).buffer);
const longs = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const blank = (length) => Buffer.alloc(length);
const text = (value) => Buffer.concat([words(Buffer.byteLength(value)), Buffer.from(value)]);
const sized = (...parts) => Buffer.concat([longs(Buffer.concat(parts).length + 4), ...parts]);
const chunk = (type, ...parts) => sized(words(type), ...parts);
const celHead = (layer, [x, y], type, lift = 0) => [
  words(layer, x, y),
  Buffer.of(255),
  words(type, lift),
  blank(5),
];

export const layer = ({ flags = 1, type = 0, depth = 0, blend = 0, opacity = 255 } = {}) =>
  chunk(0x2004, words(flags, type, depth, 0, 0, blend), Buffer.of(opacity, 0, 0, 0), text('Layer'), longs(0));
export const cel = (layer, size, bytes, { at = [0, 0], lift = 0 } = {}) =>
  chunk(0x2005, ...celHead(layer, at, 2, lift), words(...size), deflateSync(Buffer.from(bytes)));
export const linked = (layer, frame) => chunk(0x2005, ...celHead(layer, [0, 0], 1), words(frame));
export const palette = (...colours) =>
  chunk(
    0x2019,
    longs(colours.length, 0, colours.length - 1),
    blank(8),
    ...colours.map((rgba) => Buffer.of(0, 0, ...rgba)),
  );
export const tags = (...list) =>
  chunk(
    0x2018,
    words(list.length),
    blank(8),
    ...list.flatMap(([name, from, to, direction = 0, repeats = 0]) => [
      words(from, to),
      Buffer.of(direction),
      words(repeats),
      blank(10),
      text(name),
    ]),
  );
export function tileset(tile, count, bytes) {
  const packed = deflateSync(Buffer.from(bytes));
  return chunk(0x2023, longs(0, 2, count), words(...tile), blank(16), text(''), longs(packed.length), packed);
}
export const tileCel = (layer, size, entries) =>
  chunk(
    0x2005,
    ...celHead(layer, [0, 0], 3),
    words(...size, 32),
    longs(2 ** 29 - 1, 2 ** 31, 2 ** 30, 2 ** 29),
    blank(10),
    deflateSync(longs(...entries)),
  );

/** A frame is its milliseconds, then its chunks. */
export function aseprite(size, frames, depth = 32): Buffer {
  const header = Buffer.concat([words(0xa5e0, frames.length, ...size, depth), longs(1), blank(110)]);
  return sized(
    header,
    ...frames.map(([time, ...chunks]) => sized(words(0xf1fa, chunks.length, time), blank(6), ...chunks)),
  );
}
