import { effect } from 'vue';
import { attempt, findAction, on, runAction } from '../app';
import { editText, TEXT_COMMANDS, typingTarget } from './keys/focus';
import { dialogIsOpen } from './keys/dispatch';
import { orderOf, sortedActions } from './menus';

/** A drag changes the state many times a second; the menu need not follow each change. */
const UPDATE_DELAY_MS = 120;

/** Keeps the native menu in step with the action table, and runs what is chosen there. */
export function connectNativeMenu(): void {
  let sent = '';
  let timer: ReturnType<typeof setTimeout> | undefined;

  const send = (): void => {
    timer = undefined;
    const items = sortedActions(({ menu }) => menu !== undefined).map((action) => ({
      id: action.id,
      label: action.label,
      menu: action.menu!,
      submenu: action.submenu,
      order: orderOf(action),
      shortcut: action.shortcuts?.[0],
      enabled:
        (TEXT_COMMANDS.has(action.id) && typingTarget.value !== undefined) || action.enabled?.() !== false,
      checked: action.checked?.(),
    }));
    const text = JSON.stringify(items);
    if (text !== sent) void attempt('shell.setMenu', { items });
    sent = text;
  };
  const update = effect(send, { scheduler: () => (timer ??= setTimeout(() => update(), UPDATE_DELAY_MS)) });

  on('shell.menuAction', ({ id }) => {
    if (!editText(id) && !dialogIsOpen() && findAction(id)) void runAction(id);
  });
}
