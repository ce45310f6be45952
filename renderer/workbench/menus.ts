import {
  contributions,
  findAction,
  runAction,
  type Action,
  type ContextMenuName,
  type MenuName,
} from '../app';
import type { MenuEntry, MenuItem } from '../ui';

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

function entriesOf(actions: readonly Action[], path?: string): MenuEntry[] {
  const entries: MenuEntry[] = [];
  const submenus = new Map<string, MenuEntry[]>();
  let lastGroup: number | undefined;
  for (const action of actions) {
    const item = menuItemOf(action.id, path);
    const siblings = action.submenu === undefined ? undefined : submenus.get(action.submenu);
    if (siblings) {
      siblings.push(item);
      continue;
    }
    const group = Math.floor(orderOf(action) / 100);
    if (group !== lastGroup) entries.push('-');
    lastGroup = group;
    if (action.submenu === undefined) entries.push(item);
    else {
      submenus.set(action.submenu, [item]);
      entries.push({ label: action.submenu, children: submenus.get(action.submenu) });
    }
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

/** What the features offer for one file. Whatever does not apply to it is left out. */
export function contextMenuFor(name: ContextMenuName, path: string): MenuEntry[] {
  const applies = (action: Action): boolean =>
    !!action.contextMenus?.includes(name) && action.enabled?.(path) !== false;
  return entriesOf(sortedActions(applies), path);
}
