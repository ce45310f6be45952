import { fromBase64 } from '@exodus/bytes/base64.js';
import { Gunzip, Unzlib } from 'fflate/browser';
import { Decompress } from 'fzstd';
import { KilnError } from './problem';

export type Compression = 'zlib' | 'gzip' | 'zstd';

/** Deflate grows at most about a thousandfold, so a slice this long overshoots by a few megabytes. */
const SLICE = 4096;
const ZSTD_MAGIC = 0xfd2fb528;
const MAX_ZSTD_WINDOW = 2 ** 23;

export function decodeBase64(text: string): Uint8Array {
  try {
    return fromBase64(text.replace(/\s+/g, ''));
  } catch {
    const stray = /[^\sA-Za-z\d+/=]/u.exec(text)?.[0];
    throw damaged(
      stray ? `"${stray}" cannot be part of base64 data.` : 'The base64 data is damaged or cut short.',
    );
  }
}

/** Hands on what data unpacks to, and stops as soon as that passes `most` bytes, so that a bomb costs nothing. */
export function unpackInPieces(
  packed: Uint8Array,
  compression: Compression,
  most: number,
  take?: (piece: Uint8Array, offset: number) => void,
): number {
  let filled = 0;
  try {
    if (compression === 'zstd') checkZstdFrame(packed, most);
    const stream = new { zlib: Unzlib, gzip: Gunzip, zstd: Decompress }[compression]((piece: Uint8Array) => {
      if (filled + piece.length > most)
        throw damaged(`The ${compression} data unpacks to more than the ${most} bytes that its size allows.`);
      take?.(piece, filled);
      filled += piece.length;
    });
    for (let at = 0; at < packed.length; at += SLICE)
      stream.push(packed.subarray(at, at + SLICE), at + SLICE >= packed.length);
  } catch (error) {
    throw error instanceof KilnError ? error : damaged(`The ${compression} data is damaged.`);
  }
  return filled;
}

/** Unpacks data of a known length, and checks it. */
export function unpack(packed: Uint8Array, compression: Compression, length: number): Uint8Array {
  const bytes = new Uint8Array(length);
  const filled = unpackInPieces(packed, compression, length, (piece, offset) => bytes.set(piece, offset));
  if (filled < length) throw damaged(`The ${compression} data unpacks to ${filled} bytes, not ${length}.`);
  if (compression === 'zlib' && adler32(bytes) !== viewOf(packed).getUint32(packed.length - 4))
    throw damaged('The zlib data fails its checksum.');
  if (compression === 'gzip' && crc32(bytes) !== viewOf(packed).getUint32(packed.length - 8, true))
    throw damaged('The gzip data fails its checksum.');
  return bytes;
}

/** The decoder allocates whatever window a frame asks for, and moves all of it for each block. */
function checkZstdFrame(packed: Uint8Array, length: number): void {
  const view = viewOf(packed);
  if (view.getUint32(0, true) !== ZSTD_MAGIC) throw damaged('The zstd data is damaged.');
  const flags = packed[4];
  const single = (flags >> 5) & 1;
  const sizeAt = 6 - single + [0, 1, 2, 4][flags & 3];
  const sizeBytes = [single, 2, 4, 8][flags >> 6];
  const declared = packed
    .subarray(sizeAt, sizeAt + sizeBytes)
    .reduceRight((size, byte) => size * 256 + byte, 0);
  if (sizeBytes > 0 && declared + (sizeBytes === 2 ? 256 : 0) !== length)
    throw damaged(`The zstd data does not unpack to the ${length} bytes that its size calls for.`);
  if (!single && 2 ** (10 + (packed[5] >> 3)) > Math.max(MAX_ZSTD_WINDOW, length))
    throw damaged('The zstd data asks for too much memory. Save the map with a lower compression level.');

  let at = sizeAt + sizeBytes;
  for (let last = 0, blocks = 0; !last; blocks++) {
    if (blocks > 64 + length / 2 ** 15) throw damaged('The zstd data has more blocks than its size allows.');
    const header = view.getUint16(at, true) | (view.getUint8(at + 2) << 16);
    const repeatsOneByte = ((header >> 1) & 3) === 1;
    last = header & 1;
    at += 3 + (repeatsOneByte ? 1 : header >> 3);
  }
  if (at + (flags & 4) !== packed.length) throw damaged('The zstd data is damaged.');
}

function adler32(bytes: Uint8Array): number {
  let [low, high] = [1, 0];
  for (let index = 0; index < bytes.length; index++) {
    low = (low + bytes[index]) % 65521;
    high = (high + low) % 65521;
  }
  return high * 65536 + low;
}

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++)
    crc = CRC_TABLE[(crc ^ bytes[index]) & 255] ^ (crc >>> 8);
  return ~crc >>> 0;
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

function damaged(cause: string): KilnError {
  return new KilnError('invalid-map', cause);
}
