import { effect, watch } from 'vue';
import { sameMembers } from '../../../core/base/same';
import { stable } from '../../kit';
import { attempt, findAction, on, runAction, useProject } from '../app';
import { belongsToText, commitTyping, editText, TEXT_COMMANDS, typingTarget } from './keys/focus';
import { dialogIsOpen } from './keys/dispatch';
import { orderOf, sortedActions } from './menus';

/** A drag changes the state many times a second; the menu need not follow each change. */
const UPDATE_DELAY_MS = 120;

/** Both processes have the first picture to see to before the menus are filled. */
const FIRST_DELAY_MS = 400;

/** Keeps the native menu in step with the action table, and runs what is chosen there. */
export function connectNativeMenu(): void {
  const project = useProject();
  watch(
    () => project.known,
    () => setTimeout(sendItems, FIRST_DELAY_MS),
    { once: true },
  );
  on('shell.menuAction', runMenuAction);
}

function sendItems(): void {
  // Each item follows what it reads by itself, so that a selection asks few of them again.
  const items = sortedActions(({ menu }) => menu !== undefined).map((action) =>
    stable(
      () => ({
        id: action.id,
        label: action.label,
        menu: action.menu!,
        submenu: action.submenu,
        order: orderOf(action),
        shortcut: action.shortcuts?.[0],
        enabled:
          (TEXT_COMMANDS.has(action.id) && typingTarget.value !== undefined) || action.enabled?.() !== false,
        checked: action.checked?.(),
      }),
      sameMembers,
    ),
  );
  let timer: ReturnType<typeof setTimeout> | undefined;
  const sendIfChanged = (): void => {
    timer = undefined;
    if (send.effect.dirty) send();
  };
  const send = effect(() => void attempt('shell.setMenu', { items: items.map(({ value }) => value) }), {
    scheduler: () => (timer ??= setTimeout(sendIfChanged, UPDATE_DELAY_MS)),
  });
}

/** macOS gives the menu every key that the page lets pass, so a key must be judged here as it was there. */
export function runMenuAction({ id, byKey }: { id: string; byKey?: boolean }): void {
  if (editText(id)) return;
  if (byKey && id === 'edit.copy' && getSelection()?.isCollapsed === false)
    return void attempt('shell.editText', { command: 'copy' });
  const action = findAction(id);
  if (!action || dialogIsOpen() || (byKey && belongsToText(id) && !action.whileTyping)) return;
  if (byKey) commitTyping();
  void runAction(id);
}
