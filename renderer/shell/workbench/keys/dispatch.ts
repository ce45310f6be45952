import { contributions, runAction, type Action } from '../../app';
import { parseShortcut } from '../../../kit/shortcuts';
import { belongsToText, commitTyping, controlUsesKey, followFocus, typingTarget } from './focus';
import { matchesChord } from './match';

export function dialogIsOpen(): boolean {
  return document.querySelector('.ui-scrim') !== null;
}

function focusIsInMenu(): boolean {
  return document.activeElement?.closest('[role=menu]') != null;
}

/** Runs actions by their shortcuts. A panel keeps a key for itself by calling `preventDefault`. */
export function dispatchShortcuts(): void {
  followFocus();
  const bindings = contributions('actions').flatMap((action) =>
    (action.shortcuts ?? []).map((shortcut) => ({ action, chord: parseShortcut(shortcut) })),
  );

  const dispatch = (event: KeyboardEvent, applies: (action: Action) => boolean): void => {
    if (event.defaultPrevented || event.isComposing) return;
    const bound = bindings.filter(({ action, chord }) => matchesChord(event, chord) && applies(action));
    if (bound.length === 0 || dialogIsOpen() || focusIsInMenu()) return;
    const action = bound.find(({ action }) => action.enabled?.() !== false)?.action;
    if (!action && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!action) return;
    commitTyping();
    void runAction(action.id);
  };

  // These go first, or the code editor would take some of them.
  addEventListener(
    'keydown',
    (event) => typingTarget.value && dispatch(event, (action) => !!action.whileTyping),
    true,
  );
  addEventListener('keydown', (event) =>
    dispatch(event, (action) => !belongsToText(action.id) && !controlUsesKey(event)),
  );
}
