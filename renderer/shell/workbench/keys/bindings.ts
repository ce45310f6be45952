// Which keys run which actions. Some defaults share a key on purpose, being enabled at different times, so only
// a key that the user gave can be in conflict. The user's key is then tried first.
import { contributions, type Action } from '../../app';
import { preferences } from '../../../kit/preferences';
import { formatShortcut, parseShortcut } from '../../../kit/shortcuts';
import { fitOf, spell, type KeyPress } from './match';

export interface Binding {
  readonly action: Action;
  readonly shortcut: string;
  readonly byUser: boolean;
}

const same = (a: string, b: string): boolean => formatShortcut(a) === formatShortcut(b);

export function bindings(): Binding[] {
  return contributions('actions')
    .flatMap((action) =>
      (action.shortcuts ?? []).map((shortcut) => {
        return { action, shortcut, byUser: !action.defaultShortcuts?.includes(shortcut) };
      }),
    )
    .sort((a, b) => Number(b.byUser) - Number(a.byUser));
}

/** What a press means, in the order to try. */
export function bindingsFor(press: KeyPress): Binding[] {
  const all = bindings();
  const fits = all.map(({ shortcut }) => fitOf(press, parseShortcut(shortcut)));
  const best = Math.max(...fits);
  return best > 0 ? all.filter((_, index) => fits[index] === best) : [];
}

/** A press that already means a shortcut is spelled as that one, so that the conflict shows on any layout. */
export function shortcutFor(press: KeyPress): string | undefined {
  return bindingsFor(press).at(0)?.shortcut ?? spell(press);
}

/** For each action's id, the other actions' bindings that it collides with. */
export function conflicts(): Map<string, Binding[]> {
  const found = new Map<string, Binding[]>();
  const all = bindings();
  const note = (id: string, other: Binding): unknown => found.set(id, [...(found.get(id) ?? []), other]);
  for (const [index, own] of all.entries()) {
    for (const other of own.byUser ? all.slice(index + 1) : []) {
      if (other.action.id === own.action.id || !same(own.shortcut, other.shortcut)) continue;
      note(own.action.id, other);
      note(other.action.id, own);
    }
  }
  return found;
}

function rebind({ id, defaultShortcuts = [] }: Action, shortcuts: readonly string[]): void {
  if (shortcuts.join('\n') === defaultShortcuts.join('\n')) delete preferences.shortcuts[id];
  else preferences.shortcuts[id] = [...shortcuts];
}

/** It goes first, and so is the one that menus show. */
export function addShortcut(action: Action, shortcut: string): void {
  const spelled = action.defaultShortcuts?.find((own) => same(own, shortcut)) ?? shortcut;
  rebind(action, [spelled, ...(action.shortcuts ?? []).filter((other) => !same(other, shortcut))]);
}

export function removeShortcut(action: Action, shortcut: string): void {
  rebind(action, action.shortcuts?.filter((other) => other !== shortcut) ?? []);
}

export function resetShortcuts(action: Action): void {
  rebind(action, action.defaultShortcuts ?? []);
}
