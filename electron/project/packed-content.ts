import { promisify } from 'node:util';
import { deflateRaw, inflateRawSync } from 'node:zlib';

const PIECE_BYTES = 256 * 1024;
const deflate = promisify(deflateRaw);

/**
 * The exact bytes of a large file, in a small part of the memory: canonical text packs about twenty to one. Another
 * thread packs them, and they can be read at any time, a piece at a time.
 */
export class PackedContent implements Iterable<Uint8Array> {
  /** Settles when the bytes that it was given are no longer needed. */
  readonly packed: Promise<void>;
  private readonly pieces: { bytes: Uint8Array; isPacked: boolean }[] = [];

  constructor(bytes: Uint8Array) {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES)
      this.pieces.push({ bytes: bytes.subarray(at, at + PIECE_BYTES), isPacked: false });
    // A piece that could not be packed serves as it is.
    this.packed = this.pack().catch(() => undefined);
  }

  *[Symbol.iterator](): Iterator<Uint8Array> {
    for (const { bytes, isPacked } of this.pieces)
      yield isPacked ? inflateRawSync(bytes, { chunkSize: PIECE_BYTES + 1 }) : bytes;
  }

  private async pack(): Promise<void> {
    for (const piece of this.pieces) {
      // A copy, since what zlib gives is a view of a larger buffer.
      piece.bytes = new Uint8Array(await deflate(piece.bytes, { level: 1 }));
      piece.isPacked = true;
    }
  }
}
