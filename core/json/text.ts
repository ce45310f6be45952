import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { isOutOfMemory, KilnError, type Place } from '../base/problem';

const encoder = new TextEncoder();
const partDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The text of a file: UTF-8, unless a byte order mark says UTF-16. Refuses bytes that are neither. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    throw isOutOfMemory(error) ? error : encodingError(bytes, encoding, file);
  }
}

/** Like `decodeText`, but bytes that are no text become U+FFFD. */
export function decodeLoosely(bytes: Uint8Array): string {
  return new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8').decode(bytes);
}

/** What the JSON reader scans: UTF-8 with no byte order mark. Bytes without a mark are not copied. */
export function toUtf8(source: Uint8Array | string, file?: string): Uint8Array {
  const bytes = typeof source === 'string' ? encodeText(source) : source;
  return getBOMEncoding(bytes) ? encodeText(decodeText(bytes, file)) : bytes;
}

/** A part of what `toUtf8` gave. */
export function decodeUtf8(bytes: Uint8Array, start: number, end: number, file?: string): string {
  try {
    return partDecoder.decode(bytes.subarray(start, end));
  } catch (error) {
    throw isOutOfMemory(error) ? error : encodingError(bytes, 'utf-8', file);
  }
}

function encodingError(bytes: Uint8Array, encoding: string, file: string | undefined): KilnError {
  const sound = encodeText(new TextDecoder(encoding).decode(bytes).split('\ufffd', 1)[0]);
  const cause =
    encoding === 'utf-8'
      ? 'The text is not valid UTF-8; it may be in a Windows code page.'
      : 'The file is marked as UTF-16, but is damaged or cut short.';
  const place = new LineIndex(sound, file).placeOf(sound.length);
  return new KilnError('encoding', `${cause} Save the file as UTF-8.`, place);
}

/** With their `size`, the pieces are taken one by one and need not all exist at once. */
export function concatBytes(pieces: Iterable<Uint8Array>, size?: number): Uint8Array {
  const chunks = size === undefined ? [...pieces] : pieces;
  const bytes = new Uint8Array(size ?? sizeOf(chunks as Uint8Array[]));
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** Orders strings as their UTF-8 bytes would be ordered. */
export function compareUtf8(a: string, b: string): number {
  const length = Math.min(a.length, b.length);
  for (let index = 0; index < length; index++) {
    const x = a.charCodeAt(index);
    const y = b.charCodeAt(index);
    if (x !== y) return x < 0xd800 || y < 0xd800 ? x - y : surrogatesLast(x) - surrogatesLast(y);
  }
  return a.length - b.length;
}

function surrogatesLast(unit: number): number {
  return unit < 0xe000 ? unit + 0x2000 : unit - 0x800;
}

const CHECKPOINT_BYTES = 4096;

/** Turns byte offsets into lines and columns. Columns count UTF-16 units, as text editors do. */
export class LineIndex {
  /** The position at every `CHECKPOINT_BYTES`, so that many look-ups stay cheap even in one long line. */
  private readonly checkpoints = [{ line: 1, column: 1 }];

  constructor(
    private readonly bytes: Uint8Array,
    private readonly file?: string,
  ) {}

  placeOf(offset: number): Place {
    const block = Math.floor(offset / CHECKPOINT_BYTES);
    for (let next = this.checkpoints.length; next <= block; next++) {
      this.checkpoints.push(this.advance(next - 1, next * CHECKPOINT_BYTES));
    }
    return { ...(this.file !== undefined && { file: this.file }), ...this.advance(block, offset) };
  }

  private advance(block: number, end: number): { line: number; column: number } {
    const { bytes } = this;
    let { line, column } = this.checkpoints[block];
    for (let offset = block * CHECKPOINT_BYTES; offset < end; offset++) {
      const byte = bytes[offset];
      if (byte === 0x0a || (byte === 0x0d && bytes[offset + 1] !== 0x0a)) {
        line++;
        column = 1;
      } else if (byte >= 0xf0) column += 2;
      else if ((byte & 0xc0) !== 0x80) column++;
    }
    return { line, column };
  }
}

export function sizeOf(chunks: readonly Uint8Array[]): number {
  return chunks.reduce((total, chunk) => total + chunk.length, 0);
}
