import { contributions } from '../../shell/app';
import type { MenuEntry } from '../../kit';
import { useHierarchy } from './store';

/** The Entity menu's Add submenu, with whatever other features put there. */
export function addMenu(): string[] {
  return contributions('actions')
    .filter(({ menu, submenu }) => menu === 'Entity' && submenu === 'Add')
    .sort((a, b) => (a.order ?? 0) - (b.order ?? 0))
    .map(({ id }) => id);
}

/** For a click beside the rows. */
export function backgroundMenu(): MenuEntry[] {
  return [
    { label: 'Add', children: addMenu() },
    'edit.paste',
    '-',
    { label: 'Expand All', run: () => useHierarchy().setAllExpanded(true) },
    { label: 'Collapse All', run: () => useHierarchy().setAllExpanded(false) },
  ];
}
