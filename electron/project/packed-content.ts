import { promisify } from 'node:util';
import { crc32, deflateRaw, inflateRawSync } from 'node:zlib';

export const PIECE_BYTES = 512 * 1024;
const deflate = promisify(deflateRaw);

/** Pieces are packed one at a time, so that they take one thread and one packer's memory. */
let queue = Promise.resolve();
/** Bytes that have been seen before are not packed again. */
const pieces = new WeakMap<Uint8Array, Piece>();

class Piece {
  readonly size: number;
  /** The checksum, once the bytes are packed. */
  private sum: number | undefined;

  constructor(private bytes: Uint8Array) {
    this.size = bytes.length;
    pieces.set(bytes, this);
    // A piece that could not be packed serves as it is.
    queue = queue.then(() => this.pack()).catch(() => undefined);
  }

  unpack(): Uint8Array {
    if (this.sum === undefined) return this.bytes;
    const bytes = inflateRawSync(this.bytes, { chunkSize: this.size + 64 });
    pieces.set(bytes, this);
    return bytes;
  }

  resembles(bytes: Uint8Array): boolean {
    return this.sum === undefined ? Buffer.compare(bytes, this.bytes) === 0 : crc32(bytes) === this.sum;
  }

  private async pack(): Promise<void> {
    const sum = crc32(this.bytes);
    // A copy, since what zlib gives is a view of a larger buffer.
    this.bytes = new Uint8Array(await deflate(this.bytes, { level: 1 }));
    this.sum = sum;
  }
}

/**
 * The exact bytes of a large file, in a small part of the memory: canonical text packs about twenty to one. Another
 * thread packs them, and they can be read at any time, a piece at a time.
 */
export class PackedContent implements Iterable<Uint8Array> {
  readonly pieces: Piece[] = [];

  constructor(content: readonly Uint8Array[]) {
    for (const bytes of content) {
      if (bytes.length <= PIECE_BYTES) this.pieces.push(pieces.get(bytes) ?? new Piece(bytes));
      else
        for (let at = 0; at < bytes.length; at += PIECE_BYTES)
          this.pieces.push(new Piece(bytes.subarray(at, at + PIECE_BYTES)));
    }
  }

  /** Settles when the bytes that it was given are no longer needed. */
  get packed(): Promise<void> {
    return queue;
  }

  *[Symbol.iterator](): Iterator<Uint8Array> {
    for (const piece of this.pieces) yield piece.unpack();
  }
}
