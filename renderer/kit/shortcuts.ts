/** Shortcuts are written like `Ctrl+Shift+Z`. On macOS, Ctrl stands for Command, and Control for that key itself. */
export interface Chord {
  readonly key: string;
  readonly ctrl: boolean;
  readonly meta: boolean;
  readonly alt: boolean;
  readonly shift: boolean;
}

export function isMac(): boolean {
  return typeof navigator !== 'undefined' && navigator.platform.startsWith('Mac');
}

/** On macOS a click with Control asks for the context menu, and is no click. */
export function isControlClick({ button, ctrlKey }: MouseEvent): boolean {
  return button === 0 && ctrlKey && isMac();
}

const KEY_ALIASES = new Map([
  ['esc', 'escape'],
  ['space', ' '],
  ['plus', '+'],
  ['return', 'enter'],
  ['up', 'arrowup'],
  ['down', 'arrowdown'],
  ['left', 'arrowleft'],
  ['right', 'arrowright'],
]);

const KEY_LABELS = new Map([
  ['escape', 'Esc'],
  [' ', 'Space'],
  ['delete', 'Del'],
  ['pageup', 'PgUp'],
  ['pagedown', 'PgDn'],
  ['arrowup', '↑'],
  ['arrowdown', '↓'],
  ['arrowleft', '←'],
  ['arrowright', '→'],
]);

export function parseShortcut(shortcut: string, onMac = isMac()): Chord {
  const parts = shortcut.toLowerCase().split(/\+(?!$)/);
  const key = parts.pop() ?? '';
  const mod = parts.includes('ctrl') || parts.includes('mod');
  return {
    key: KEY_ALIASES.get(key) ?? key,
    ctrl: (mod && !onMac) || parts.includes('control'),
    meta: mod && onMac,
    alt: parts.includes('alt'),
    shift: parts.includes('shift'),
  };
}

/** The key caps of a shortcut, in this platform's order and spelling. */
export function shortcutKeys(shortcut: string): string[] {
  const { key, ctrl, meta, alt, shift } = parseShortcut(shortcut);
  const modifiers = isMac()
    ? [ctrl && '⌃', alt && '⌥', shift && '⇧', meta && '⌘']
    : [ctrl && 'Ctrl', alt && 'Alt', shift && 'Shift'];
  const label = KEY_LABELS.get(key) ?? key.charAt(0).toUpperCase() + key.slice(1);
  return [...modifiers.filter((cap) => cap !== false), label];
}

export function formatShortcut(shortcut: string): string {
  return shortcutKeys(shortcut).join(isMac() ? '' : '+');
}
