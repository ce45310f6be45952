import { KilnError, type Place } from '../base/problem';

const encoder = new TextEncoder();
const strictDecoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
const lenientDecoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function encodeText(text: string): Uint8Array {
  return encoder.encode(text);
}

/** The text of a file in UTF-8 or UTF-16, with or without a byte order mark. Refuses any other encoding. */
export function decodeText(bytes: Uint8Array, file?: string): string {
  const utf8 = toUtf8(bytes, file);
  return decodeUtf8(utf8, 0, utf8.length, file);
}

/** The same text in UTF-8 with no byte order mark. Bytes that already are so are not copied. */
export function toUtf8(source: Uint8Array | string, file?: string): Uint8Array {
  const bytes = typeof source === 'string' ? encodeText(source) : source;
  const [a, b, c, d] = bytes.subarray(0, 4);
  if (a === 0xef && b === 0xbb && c === 0xbf) return bytes.subarray(3);
  const refuse = (cause: string): KilnError =>
    new KilnError('encoding', `${cause} Save the file as UTF-8.`, { ...inFile(file), line: 1, column: 1 });
  const littleEndian = (a === 0xff && b === 0xfe) || (a > 0 && b === 0);
  const bigEndian = (a === 0xfe && b === 0xff) || (a === 0 && b > 0);
  if ((littleEndian && c === 0 && d === 0) || (a === 0 && b === 0 && d > 0)) {
    throw refuse('The file is UTF-32, or is not text.');
  }
  if (!littleEndian && !bigEndian) return bytes;
  try {
    return encodeText(new TextDecoder(littleEndian ? 'utf-16le' : 'utf-16be', { fatal: true }).decode(bytes));
  } catch {
    throw refuse('The file looks like UTF-16, but is damaged or cut short.');
  }
}

export function decodeUtf8(bytes: Uint8Array, start: number, end: number, file?: string): string {
  try {
    return strictDecoder.decode(bytes.subarray(start, end));
  } catch {
    // Decoding replaces the bad byte, so encoding again first differs there.
    const repaired = encodeText(lenientDecoder.decode(bytes.subarray(start, end)));
    let offset = start;
    while (offset < end && bytes[offset] === repaired[offset - start]) offset++;
    const message = 'The text is not valid UTF-8; it may be in a Windows code page. Save the file as UTF-8.';
    throw new KilnError('encoding', message, new LineIndex(bytes, file).placeOf(offset));
  }
}

export function concatBytes(chunks: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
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

function inFile(file: string | undefined): Place {
  return file === undefined ? {} : { file };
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
    return { ...inFile(this.file), ...this.advance(block, offset) };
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
