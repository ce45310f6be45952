import {
  contributions,
  documentViewOf,
  findAction,
  useDocuments,
  runAction,
  type Action,
  type ContextMenuName,
  type MenuName,
} from '../app';
import type { MenuEntry, MenuItem } from '../../kit';

export const MENU_NAMES: readonly MenuName[] = ['File', 'Edit', 'Entity', 'View', 'Tools', 'Play', 'Help'];

const LAST = 10_000;

export function orderOf(action: Action): number {
  return action.order ?? LAST;
}

export function sortedActions(keep: (action: Action) => boolean): Action[] {
  return contributions('actions')
    .filter(keep)
    .sort((a, b) => orderOf(a) - orderOf(b));
}

/** `path` is the file that an asset menu was opened on. */
export function menuItemOf(id: string, path?: string): MenuItem | undefined {
  const action = findAction(id);
  if (!action) return undefined;
  return {
    label: action.label,
    icon: action.icon,
    shortcut: path === undefined ? action.shortcuts?.[0] : undefined,
    disabled: action.enabled?.(path) === false,
    checked: action.checked?.(),
    run: () => runAction(id, path),
  };
}

/** A line goes between each hundred of `order`, and inside a submenu between each ten. */
function entriesOf(actions: readonly Action[], path?: string, inSubmenu = false): MenuEntry[] {
  const entries: MenuEntry[] = [];
  let lastGroup: number | undefined;
  for (const action of actions) {
    const submenu = inSubmenu ? undefined : action.submenu;
    const members = submenu === undefined ? [action] : actions.filter((other) => other.submenu === submenu);
    if (members[0] !== action) continue;
    const group = Math.floor(orderOf(action) / (inSubmenu ? 10 : 100));
    if (group !== lastGroup) entries.push('-');
    lastGroup = group;
    entries.push(
      submenu === undefined
        ? menuItemOf(action.id, path)
        : { label: submenu, children: entriesOf(members, path, true) },
    );
  }
  return entries;
}

/** The whole menu bar, as one menu. */
export function mainMenu(): MenuItem[] {
  return MENU_NAMES.map((name) => ({
    label: name,
    children: entriesOf(sortedActions(({ menu }) => menu === name)),
  })).filter(({ children }) => children.length > 0);
}

/** The ids in the Entity menu's Add submenu, from all features. */
export function addMenu(): string[] {
  const view = documentViewOf(useDocuments().active);
  if (view) return [...view.adds];
  return sortedActions(({ menu, submenu }) => menu === 'Entity' && submenu === 'Add').map(({ id }) => id);
}

/** What the features offer for the selection, or for one file. Whatever does not apply to it is left out. */
export function contextMenuFor(name: ContextMenuName, path?: string): MenuEntry[] {
  const applies = (action: Action): boolean =>
    !!action.contextMenus?.includes(name) && action.enabled?.(path) !== false;
  return entriesOf(sortedActions(applies), path);
}
