import { zlibSync } from 'fflate/browser';
import { KilnError } from '../../base/problem';
import { concatBytes, encodeText } from '../../json/text';
import { crc32, unpack, viewOf } from '../bytes';

/** Rows of red, green, blue and alpha bytes. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const INDEXED = 3;
/** By colour type: grey, RGB, indexed, grey with alpha, and RGBA. */
const CHANNELS: Readonly<Record<number, number>> = { 0: 1, 2: 3, [INDEXED]: 1, 4: 2, 6: 4 };
/** Each pass's first pixel and its steps. */
const WHOLE = [[0, 0, 1, 1]];
const INTERLACED = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** Undefined for another format or a damaged file. The caller has checked the declared size. */
export function decodePng(bytes: Uint8Array): Pixels | undefined {
  if (bytes.length < 33 || SIGNATURE.some((byte, index) => bytes[index] !== byte)) return undefined;
  const view = viewOf(bytes);
  const chunks = new Map<string, Uint8Array[]>(['IDAT', 'PLTE', 'tRNS'].map((name) => [name, []]));
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const name = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    chunks.get(name)?.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const [packed, palette, clear] = [...chunks.values()].map(concatBytes);
  const [width, height, depth, type] = [view.getUint32(16), view.getUint32(20), bytes[24], bytes[25]];
  const channels = CHANNELS[type];
  if (!channels || ![1, 2, 4, 8, 16].includes(depth)) return undefined;

  const passes = (bytes[28] ? INTERLACED : WHOLE)
    .map(([x, y, stepX, stepY]) => {
      const [columns, rows] = [Math.ceil((width - x) / stepX), Math.ceil((height - y) / stepY)];
      return { x, y, stepX, stepY, columns, rows, stride: Math.ceil((columns * channels * depth) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  let raw: Uint8Array;
  try {
    raw = unpack(
      packed,
      'zlib',
      passes.reduce((sum, { rows, stride }) => sum + rows * (stride + 1), 0),
    );
  } catch (error) {
    if (error instanceof KilnError) return undefined;
    throw error;
  }

  const most = 2 ** depth - 1;
  const sample = (line: Uint8Array, index: number): number =>
    depth === 16
      ? line[index * 2] * 256 + line[index * 2 + 1]
      : (line[(index * depth) >> 3] >> (8 - depth - ((index * depth) & 7))) & most;
  const data = new Uint8Array(width * height * 4);
  const put = (line: Uint8Array, first: number, to: number): void => {
    let keyed = clear.length > 0;
    for (let channel = 0; channel < 3; channel++) {
      const from = channels < 3 ? 0 : channel;
      const value = sample(line, first + from);
      data[to + channel] = type === INDEXED ? palette[value * 3 + channel] : Math.round((value * 255) / most);
      keyed &&= value === clear[from * 2] * 256 + clear[from * 2 + 1];
    }
    if (type === INDEXED) data[to + 3] = clear[sample(line, first)] ?? 255;
    else if (channels % 2 === 1) data[to + 3] = keyed ? 0 : 255;
    else data[to + 3] = Math.round((sample(line, first + channels - 1) * 255) / most);
  };

  let at = 0;
  for (const { x, y, stepX, stepY, columns, rows, stride } of passes) {
    let above: Uint8Array = new Uint8Array(stride);
    for (let row = 0; row < rows; row++, at += stride + 1) {
      const line = raw.subarray(at + 1, at + 1 + stride);
      unfilter(raw[at], line, above, Math.ceil((channels * depth) / 8));
      for (let column = 0; column < columns; column++)
        put(line, column * channels, ((y + row * stepY) * width + x + column * stepX) * 4);
      above = line;
    }
  }
  return { width, height, data };
}

function unfilter(filter: number, line: Uint8Array, above: Uint8Array, step: number): void {
  for (let index = 0; filter > 0 && index < line.length; index++) {
    const left = index < step ? 0 : line[index - step];
    const up = above[index];
    if (filter === 1) line[index] += left;
    else if (filter === 2) line[index] += up;
    else if (filter === 3) line[index] += (left + up) >> 1;
    else {
      const corner = index < step ? 0 : above[index - step];
      const toLeft = Math.abs(up - corner);
      const toUp = Math.abs(left - corner);
      const toCorner = Math.abs(left + up - 2 * corner);
      line[index] += toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
    }
  }
}

export function encodePng({ width, height, data }: Pixels): Uint8Array {
  const stride = width * 4;
  const raw = new Uint8Array(height * (stride + 1));
  for (let row = 0; row < height; row++)
    raw.set(data.subarray(row * stride, (row + 1) * stride), row * (stride + 1) + 1);
  const header = concatBytes([word(width), word(height), Uint8Array.of(8, 6, 0, 0, 0)]);
  return concatBytes([
    SIGNATURE,
    chunk('IHDR', header),
    chunk('IDAT', zlibSync(raw)),
    chunk('IEND', new Uint8Array()),
  ]);
}

function chunk(name: string, content: Uint8Array): Uint8Array {
  const body = concatBytes([encodeText(name), content]);
  return concatBytes([word(content.length), body, word(crc32(body))]);
}

function word(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}
