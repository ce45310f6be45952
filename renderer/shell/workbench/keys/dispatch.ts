import { runAction } from '../../app';
import { bindingsFor, type Binding } from './bindings';
import { belongsToText, commitTyping, controlUsesKey, followFocus, typingTarget } from './focus';
import { composesCharacter } from './match';

export function dialogIsOpen(): boolean {
  return document.querySelector('.ui-scrim') !== null;
}

function focusIsInMenu(): boolean {
  return document.activeElement?.closest('[role=menu]') != null;
}

/** A key that writes or moves in text stays the field's, whatever is bound to it. */
function editsText(event: KeyboardEvent): boolean {
  const plain = !event.ctrlKey && !event.metaKey && !event.altKey;
  return composesCharacter(event) || (plain && !/^F\d/.test(event.key));
}

/** Runs actions by their shortcuts. A panel keeps a key for itself by calling `preventDefault`. */
export function dispatchShortcuts(): void {
  followFocus();
  const dispatch = (event: KeyboardEvent, applies: (binding: Binding) => boolean): void => {
    if (event.defaultPrevented || event.isComposing) return;
    const bound = bindingsFor(event).filter(applies);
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
    (event) =>
      typingTarget.value && !editsText(event) && dispatch(event, ({ action }) => !!action.whileTyping),
    true,
  );
  addEventListener('keydown', (event) =>
    dispatch(event, ({ action }) => !belongsToText(action.id) && !controlUsesKey(event)),
  );
}
