import type { MenuEntry } from '../../kit';
import { addMenu } from '../../shell/workbench/menus';
import type { TreeRows } from './tree-rows';

/** For a click beside the rows. */
export function backgroundMenu(tree: TreeRows): MenuEntry[] {
  return [
    { label: 'Add', children: addMenu() },
    'edit.paste',
    '-',
    { label: 'Expand All', run: () => tree.setAllExpanded(true) },
    { label: 'Collapse All', run: () => tree.setAllExpanded(false) },
  ];
}
