/** Ways to tell whether a file holds some content, a part at a time. */
import fs from 'node:fs';
import { crc32 } from 'node:zlib';
import { isFlow, type Earlier, type Flow } from '../../core/base/flow';

export const PIECE_BYTES = 512 * 1024;

/** What the next bytes of a file should be. */
export interface Expected {
  readonly size: number;
  resembles(bytes: Uint8Array): boolean;
}

export function* partsOf(bytes: Uint8Array): Generator<Uint8Array> {
  for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
}

export function* exactly(content: Iterable<Uint8Array>): Generator<Expected> {
  for (const piece of content) {
    for (const part of partsOf(piece))
      yield { size: part.length, resembles: (bytes) => Buffer.compare(bytes, part) === 0 };
  }
}

/** For content that takes time to go through, the checksums of its parts. */
export const checksums = new WeakMap<object, readonly Expected[]>();

/**
 * Pours a flow, and notes its checksums on the way. If the file at `path` was poured from `replaces`, it offers those
 * pieces of that file that still have their checksum.
 */
export function pourAndSum(
  flow: Flow,
  take: (piece: Uint8Array) => void,
  path: string,
  replaces: Iterable<Uint8Array> | undefined,
): void {
  const parts: Expected[] = [];
  const old = replaces && isFlow(replaces) && fs.existsSync(path) ? new OldFile(replaces, path) : undefined;
  try {
    flow.pour((piece) => {
      if (piece === old?.lent?.piece) parts.push(old.lent.part);
      else for (const part of partsOf(piece)) parts.push(summed(part.length, crc32(part)));
      take(piece);
    }, old);
  } finally {
    old?.close();
  }
  checksums.set(flow, parts);
}

class OldFile implements Earlier {
  lent: { readonly piece: Uint8Array; readonly part: Expected } | undefined;
  private readonly byOffset = new Map<number, Expected>();
  private readonly buffer = Buffer.allocUnsafeSlow(PIECE_BYTES);
  private readonly file: number;

  constructor(
    readonly flow: Flow,
    path: string,
  ) {
    let offset = 0;
    for (const part of checksums.get(flow) ?? []) {
      this.byOffset.set(offset, part);
      offset += part.size;
    }
    this.file = fs.openSync(path, 'r');
  }

  readonly read = (offset: number, size: number): Uint8Array | undefined => {
    const part = this.byOffset.get(offset);
    if (part?.size !== size) return undefined;
    const piece = this.buffer.subarray(0, fs.readSync(this.file, this.buffer, 0, size, offset));
    this.lent = part.resembles(piece) ? { piece, part } : undefined;
    return this.lent?.piece;
  };

  close(): void {
    fs.closeSync(this.file);
  }
}

const summed = (size: number, sum: number): Expected => ({
  size,
  resembles: (bytes) => crc32(bytes) === sum,
});
