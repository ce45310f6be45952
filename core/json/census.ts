import { CLOSE_LIST, CLOSE_OBJECT, OPEN_LIST, OPEN_OBJECT, QUOTE } from './scanner';

const [COMMA, SLASH, STAR, BACKSLASH, NEWLINE] = Array.from(',/*\\\n', (char) => char.charCodeAt(0));

/** Past 2^25 items, V8 makes an array of a given length as a table. */
const [LONG_LIST, LONGEST_LIST] = [2 ** 16, 2 ** 25];

export interface Excess {
  readonly of: 'values' | 'records';
  readonly offset: number;
}

/**
 * Finds where JSON text has too many values, or too many objects in one list at its top. It builds nothing,
 * so a huge file is refused without the memory that reading it would take. It may count too few, never too many.
 * On the way it notes in `lengths`, by offset, how many items each long list of scalars has at most.
 */
export function findExcess(
  bytes: Uint8Array,
  most: Record<Excess['of'], number>,
  lengths?: Map<number, number>,
): Excess | undefined {
  let [depth, values, records] = [0, 0, 0];
  let inList = false;
  let [opened, valuesBefore] = [-1, 0];
  for (let offset = 0; offset < bytes.length; offset++) {
    const byte = bytes[offset];
    if (byte === COMMA) {
      if (++values > most.values) return { of: 'values', offset };
    } else if (byte === QUOTE) {
      while (++offset < bytes.length && bytes[offset] !== QUOTE) if (bytes[offset] === BACKSLASH) offset++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      opened = byte === OPEN_LIST ? offset : -1;
      valuesBefore = values;
      if (++depth === 2) [inList, records] = [byte === OPEN_LIST, 0];
      else if (depth === 3 && inList && ++records > most.records) return { of: 'records', offset };
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      const length = values - valuesBefore + 1;
      if (opened >= 0 && length >= LONG_LIST && length <= LONGEST_LIST) lengths?.set(opened, length);
      opened = -1;
      depth--;
    } else if (byte === SLASH) offset = endOfComment(bytes, offset);
  }
  return undefined;
}

function endOfComment(bytes: Uint8Array, start: number): number {
  const isBlock = bytes[start + 1] === STAR;
  let end = isBlock ? start + 2 : start;
  do end = bytes.indexOf(isBlock ? SLASH : NEWLINE, end + 1);
  while (isBlock && end >= 0 && bytes[end - 1] !== STAR);
  return end < 0 ? bytes.length : end;
}
