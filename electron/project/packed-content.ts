import { promisify } from 'node:util';
import { crc32, deflateRaw, inflateRawSync } from 'node:zlib';
import { checksums, partsOf, type Expected } from './checksums';

const deflate = promisify(deflateRaw);

/** Pieces are packed one at a time, so that they take one thread and one packer's memory. */
let queue = Promise.resolve();

class Piece implements Expected {
  readonly size: number;
  /** The checksum, once the bytes are packed. */
  private sum: number | undefined;

  constructor(private bytes: Uint8Array) {
    this.size = bytes.length;
    // A piece that could not be packed serves as it is.
    queue = queue.then(() => this.pack()).catch(() => undefined);
  }

  unpack(): Uint8Array {
    return this.sum === undefined ? this.bytes : inflateRawSync(this.bytes, { chunkSize: this.size + 64 });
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
  private readonly pieces: Piece[];

  constructor(content: readonly Uint8Array[]) {
    this.pieces = content.flatMap((bytes) => Array.from(partsOf(bytes), (part) => new Piece(part)));
    checksums.set(this, this.pieces);
  }

  /** Settles when the bytes that it was given are no longer needed. */
  get packed(): Promise<void> {
    return queue;
  }

  *[Symbol.iterator](): Iterator<Uint8Array> {
    for (const piece of this.pieces) yield piece.unpack();
  }
}
