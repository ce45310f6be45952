import { describe, expect, test } from 'vitest';
import { parseShortcut } from '../../renderer/kit/shortcuts';
import { fitOf, type KeyPress } from '../../renderer/shell/workbench/keys/match';

function presses(shortcut: string, key: string, code: string, held: Partial<KeyPress> = {}): boolean {
  const press = { key, code, ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...held };
  return fitOf(press, parseShortcut(shortcut, false), false) > 0;
}

describe('shortcuts', () => {
  test('modifiers must match exactly', () => {
    expect(presses('Ctrl+Z', 'z', 'KeyZ', { ctrlKey: true })).toBe(true);
    expect(presses('Ctrl+Z', 'Z', 'KeyZ', { ctrlKey: true, shiftKey: true })).toBe(false);
    expect(presses('Ctrl+Shift+Z', 'Z', 'KeyZ', { ctrlKey: true, shiftKey: true })).toBe(true);
    expect(presses('Z', 'z', 'KeyZ', { ctrlKey: true })).toBe(false);
    expect(presses('Left', 'ArrowLeft', 'ArrowLeft', { shiftKey: true })).toBe(false);
  });

  test('a Latin layout goes by its letters, and any other by where the keys are', () => {
    expect(presses('Ctrl+Z', 'z', 'KeyY', { ctrlKey: true })).toBe(true);
    expect(presses('Ctrl+Y', 'z', 'KeyY', { ctrlKey: true })).toBe(false);
    expect(presses('Ctrl+Z', 'я', 'KeyZ', { ctrlKey: true })).toBe(true);
    expect(presses('Alt+1', '¡', 'Digit1', { altKey: true })).toBe(true);
  });

  test('symbols work with the Shift that types them', () => {
    expect(presses('?', '?', 'Slash', { shiftKey: true })).toBe(true);
    expect(presses('Ctrl++', '+', 'Equal', { ctrlKey: true, shiftKey: true })).toBe(true);
    expect(presses('Shift+]', '}', 'BracketRight', { shiftKey: true })).toBe(true);
    expect(presses(']', '}', 'BracketRight', { shiftKey: true })).toBe(false);
  });

  test('Ctrl stands for Command on macOS', () => {
    expect(parseShortcut('Ctrl+S', true)).toMatchObject({ key: 's', ctrl: false, meta: true });
  });
});
