/** One reusable argument list for each short length: far cheaper than a TextDecoder call. */
const charCodes = Array.from({ length: 65 }, (_, length) => Array.from({ length }, () => 0));

export const LONGEST_SHORT_TEXT = charCodes.length - 1;

/** A short run of ASCII. The lengths of most ids and names are spelled out, which takes half the time of spreading. */
// prettier-ignore
export function shortText(b: Uint8Array, at: number, length: number): string {
  const text = String.fromCharCode;
  switch (length) {
    case 4: return text(b[at], b[at + 1], b[at + 2], b[at + 3]);
    case 5: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4]);
    case 6: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5]);
    case 7: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6]);
    case 8: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7]);
    case 9: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      b[at + 8]);
    case 10: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      b[at + 8], b[at + 9]);
    case 11: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      b[at + 8], b[at + 9], b[at + 10]);
    case 12: return text(b[at], b[at + 1], b[at + 2], b[at + 3], b[at + 4], b[at + 5], b[at + 6], b[at + 7],
      b[at + 8], b[at + 9], b[at + 10], b[at + 11]);
  }
  const codes = charCodes[length];
  for (let index = 0; index < length; index++) codes[index] = b[at + index];
  return text(...codes);
}
