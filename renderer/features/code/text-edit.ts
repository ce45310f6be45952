export interface TextEdit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

const isLowSurrogate = (text: string, at: number): boolean => (text.charCodeAt(at) & 0xfc00) === 0xdc00;
const splitsPair = (text: string, at: number): boolean =>
  isLowSurrogate(text, at) || (text[at] === '\n' && text[at - 1] === '\r');

/** The one replacement that turns `before` into `after`, leaving their common start and end, and so the cursor, alone. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  if (start > 0 && (splitsPair(before, start) || splitsPair(after, start))) start--;
  let tail = 0;
  while (tail < shorter - start && before[before.length - tail - 1] === after[after.length - tail - 1])
    tail++;
  if (tail > 0 && (splitsPair(before, before.length - tail) || splitsPair(after, after.length - tail)))
    tail--;
  return { start, end: before.length - tail, text: after.slice(start, after.length - tail) };
}
