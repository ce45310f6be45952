import type { MenuEntry } from '../../kit';
import { addMenu } from '../../shell/workbench/menus';
import { useHierarchy } from './store';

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
