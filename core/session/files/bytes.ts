import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js';
import { viewOf } from '../../base/bytes';
import { encodeText } from '../../json/text';

/** A file's content, in the pieces that it was read or written in. */
export type Content = readonly Uint8Array[];

/** Content that is kept to be compared or read again. It may lie packed or be a `Flow`, so going through it costs time. */
export type KeptContent = Iterable<Uint8Array>;

export function sameContent(bytes: Uint8Array, content: KeptContent): boolean {
  const whole = viewOf(bytes);
  let offset = 0;
  for (const piece of content) {
    if (offset + piece.length > bytes.length) return false;
    const part = viewOf(piece);
    let at = 0;
    // Four bytes at a time: a scene may be tens of megabytes.
    for (const end = piece.length - 3; at < end; at += 4) {
      if (part.getInt32(at, true) !== whole.getInt32(offset + at, true)) return false;
    }
    for (; at < piece.length; at++) if (piece[at] !== bytes[offset + at]) return false;
    offset += piece.length;
  }
  return offset === bytes.length;
}

/** New text for a file, with the byte order mark that it has now and in that mark's encoding. */
export function encodeLike(file: Uint8Array | undefined, text: string): Content {
  const encoding = file && getBOMEncoding(file);
  if (!encoding) return [encodeText(text)];
  if (encoding === 'utf-8') return [encodeText(`\ufeff${text}`)];
  return [
    utf16fromStringLoose(`\ufeff${text}`, encoding === 'utf-16le' ? 'uint8-le' : 'uint8-be') as Uint8Array,
  ];
}
