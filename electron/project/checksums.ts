/** Ways to tell whether a file holds some content, a part at a time. */
import { crc32 } from 'node:zlib';
import type { Flow } from '../../core/base/flow';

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

/** Pours a flow, and notes its checksums on the way. */
export function pourAndSum(flow: Flow, take: (piece: Uint8Array) => void): void {
  const parts: Expected[] = [];
  flow.pour((piece) => {
    for (const part of partsOf(piece)) parts.push(summed(part.length, crc32(part)));
    take(piece);
  });
  checksums.set(flow, parts);
}

const summed = (size: number, sum: number): Expected => ({
  size,
  resembles: (bytes) => crc32(bytes) === sum,
});
