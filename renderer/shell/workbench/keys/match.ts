import { isMac, type Chord } from '../../../kit/shortcuts';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'> &
  Partial<Pick<KeyboardEvent, 'getModifierState'>>;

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

/** How well a press fits a shortcut. Of several shortcuts, only those that fit best count. */
const FIT = { none: 0, typedWithOption: 1, place: 2, character: 3 };

const isSymbol = (typed: string): boolean => /^[^a-z\s]$/.test(typed);

function placeOf({ code }: KeyPress): string | undefined {
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase() ?? PUNCTUATION.get(code);
}

/** Whether the modifiers only choose a character: Option on macOS, or AltGr, which Windows may report as Ctrl+Alt. */
export function composesCharacter(press: KeyPress, onMac = isMac()): boolean {
  if (!press.altKey || press.metaKey || !/^(.|Dead)$/u.test(press.key)) return false;
  return onMac ? !press.ctrlKey : press.ctrlKey && press.getModifierState?.('AltGraph') === true;
}

/** Goes by the character typed. Where a modifier or the layout has changed that, goes by the key's place. */
export function fitOf(press: KeyPress, chord: Chord, onMac = isMac()): number {
  const typed = press.key.toLowerCase();
  if (composesCharacter(press, onMac) && !(onMac && chord.alt)) {
    const bare = !chord.ctrl && !chord.meta && !chord.alt && !chord.shift;
    return bare && typed === chord.key ? FIT.typedWithOption : FIT.none;
  }
  if (press.ctrlKey !== chord.ctrl || press.metaKey !== chord.meta || press.altKey !== chord.alt)
    return FIT.none;
  // `?` and `+` take Shift to type, which is then no part of the shortcut.
  if (typed === chord.key && (press.shiftKey === chord.shift || (press.shiftKey && isSymbol(typed))))
    return FIT.character;
  if (press.shiftKey !== chord.shift || placeOf(press) !== chord.key) return FIT.none;
  if (typed === 'dead' || /^[^\x20-\x7e]$/.test(typed)) return FIT.place;
  // AZERTY has symbols on the digits' keys. A Mac may type a bracket only as Option+5, which is a shortcut itself.
  const displaced = /\d/.test(chord.key) || (isSymbol(chord.key) && (onMac || chord.ctrl));
  return isSymbol(typed) && (press.shiftKey || (onMac && press.altKey) || displaced) ? FIT.place : FIT.none;
}

/** Writes a press as a shortcut. Undefined for a modifier alone, and for a key that cannot be named. */
export function spell(press: KeyPress, onMac = isMac()): string | undefined {
  if (/^(Control|Shift|Alt|AltGraph|Meta|CapsLock|Unidentified|Process)$/.test(press.key)) return undefined;
  if (press.metaKey && !onMac) return undefined;
  if (!onMac && composesCharacter(press, onMac)) return press.key === 'Dead' ? undefined : press.key;
  const byPlace = /^([^\x20-\x7e]|Dead)$/.test(press.key) || (onMac && press.altKey && isSymbol(press.key));
  const key = (byPlace && placeOf(press)) || press.key;
  if (key === 'Dead') return undefined;
  const shift = press.shiftKey && (byPlace || !isSymbol(key.toLowerCase()));
  const name = key === ' ' ? 'Space' : key.replace(/^[a-z]$/, (letter) => letter.toUpperCase());
  const [ctrl, control] = onMac ? [press.metaKey, press.ctrlKey] : [press.ctrlKey, false];
  return [control && 'Control', ctrl && 'Ctrl', press.altKey && 'Alt', shift && 'Shift', name]
    .filter(Boolean)
    .join('+');
}
