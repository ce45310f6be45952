import type { Chord } from '../../../kit/shortcuts';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** What a key gives without Shift on a US keyboard, for the keys that are not letters or digits. */
const PUNCTUATION = new Map([
  ['BracketLeft', '['],
  ['BracketRight', ']'],
  ['Minus', '-'],
  ['Equal', '='],
  ['Comma', ','],
  ['Period', '.'],
  ['Slash', '/'],
  ['Backslash', '\\'],
  ['Semicolon', ';'],
  ['Quote', "'"],
  ['Backquote', '`'],
]);

/** Goes by the character typed. Where Shift, Alt or a non-Latin layout has changed that, goes by the key's place. */
export function matchesChord(press: KeyPress, chord: Chord): boolean {
  if (press.ctrlKey !== chord.ctrl || press.metaKey !== chord.meta || press.altKey !== chord.alt)
    return false;
  const typed = press.key.toLowerCase();
  if (typed === chord.key && press.shiftKey === chord.shift) return true;
  if (press.shiftKey !== chord.shift) {
    // `?` and `+` take Shift to type, which is then no part of the shortcut.
    return press.shiftKey && typed === chord.key && /^[^a-z\s]$/.test(typed);
  }
  const changed =
    typed === 'dead' || /^[^\x20-\x7e]$/.test(typed) || (press.shiftKey && /^[^a-z]$/.test(typed));
  const byPlace = /^(?:Key|Digit)(.)$/.exec(press.code)?.[1].toLowerCase() ?? PUNCTUATION.get(press.code);
  return changed && byPlace === chord.key;
}
