// Which keys and commands belong to the control that has the focus, rather than to the scene.
import { shallowRef } from 'vue';
import { attempt } from '../../app';

type TextCommand = 'undo' | 'redo' | 'cut' | 'copy' | 'paste' | 'selectAll';

/** Actions that mean something else in a text field. */
export const TEXT_COMMANDS: ReadonlyMap<string, TextCommand> = new Map([
  ['edit.undo', 'undo'],
  ['edit.redo', 'redo'],
  ['edit.cut', 'cut'],
  ['edit.copy', 'copy'],
  ['edit.paste', 'paste'],
  ['edit.selectAll', 'selectAll'],
]);

const TEXT_FIELDS =
  'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=button])';
const PRESSED_BY_KEYS = 'button, a, summary, input, [role=tab], [role=button]';
const MOVED_BY_KEYS = 'input[type=range], input[type=radio], [role=tab], [role=radio], [role=slider]';

/** The text field that has the focus. */
export const typingTarget = shallowRef<HTMLElement>();
/** The field, if it has been typed in since it got the focus or Enter was last pressed. */
let uncommitted: EventTarget | null = null;

export function followFocus(): void {
  const update = (): void => {
    const element = document.activeElement;
    typingTarget.value = element instanceof HTMLElement && element.matches(TEXT_FIELDS) ? element : undefined;
  };
  addEventListener('focusin', () => {
    uncommitted = null;
    update();
  });
  addEventListener('focusout', () => queueMicrotask(update));
  addEventListener('input', (event) => (uncommitted = event.target), true);
  addEventListener(
    'keydown',
    (event) => {
      // A field that is removed while it has the focus sends no event.
      update();
      if (event.key === 'Enter' || event.key === 'Escape') uncommitted = null;
    },
    true,
  );
}

/** In a one-line field with nothing typed, there is no text to undo, so Undo goes on to the scene. */
export function belongsToText(actionId: string): boolean {
  const field = typingTarget.value;
  if (!field?.isConnected) return false;
  const isHistory = actionId === 'edit.undo' || actionId === 'edit.redo';
  return !isHistory || !(field instanceof HTMLInputElement) || uncommitted === field;
}

/** Carries out a menu's Undo, Copy and the like in the focused text field, if that is where it belongs. */
export function editText(actionId: string): boolean {
  const command = TEXT_COMMANDS.get(actionId);
  if (command === undefined || !belongsToText(actionId)) return false;
  // An editor with a history of its own cancels this event and carries out the command itself.
  const event = new CustomEvent('text-history', { detail: command, bubbles: true, cancelable: true });
  const isHistory = command === 'undo' || command === 'redo';
  if (!isHistory || typingTarget.value?.dispatchEvent(event)) void attempt('shell.editText', { command });
  return true;
}

/** Leaving a field commits it, so that Save or Play includes what has just been typed. */
export function commitTyping(): void {
  const field = typingTarget.value;
  if (!field || uncommitted !== field || field.closest('.monaco-editor')) return;
  field.blur();
  field.focus();
}

/** Whether a focused control that is no text field uses this key itself. */
export function controlUsesKey({ target, key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (ctrlKey || metaKey) return key === 'c' && getSelection()?.isCollapsed === false;
  if (target.matches('select')) return !/^F\d|^Escape$|^Delete$/.test(key);
  if (key === 'Enter' || key === ' ') return target.matches(PRESSED_BY_KEYS);
  return /^(Arrow|Home|End)/.test(key) && target.matches(MOVED_BY_KEYS);
}
