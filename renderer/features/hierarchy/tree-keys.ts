import type { Handle } from '../../../core/world';
import type { RowWindow } from '../../kit/row-window';
import { navigation } from '../../shell/app';
import type { TreeRows } from './tree-rows';

export interface TreeCursor {
  readonly tree: TreeRows;
  /** -1 before any row has been visited. */
  readonly index: number;
  readonly stepFrom: RowWindow['stepFrom'];
  moveTo(index: number, mode: 'replace' | 'extend' | 'toggle'): void;
}

function fold(
  { tree, index, moveTo }: TreeCursor,
  row: Handle,
  open: boolean,
  withDescendants: boolean,
): void {
  const expanded = tree.isExpanded(row);
  if (expanded === !open || (withDescendants && expanded !== undefined))
    return tree.setExpanded([row], open, withDescendants);
  const next = open ? (expanded ? index + 1 : -1) : tree.indexOf(tree.world.get(row).parent);
  if (next >= 0) moveTo(next, 'replace');
}

/** Returns whether the key was the tree's. Keys with Ctrl belong to the editor's actions. */
export function handleTreeKey(event: KeyboardEvent, cursor: TreeCursor): boolean {
  const { tree, index } = cursor;
  if (event.ctrlKey || event.metaKey || tree.rows.length === 0) return false;
  const row = tree.rows[index] as Handle | undefined;
  const next = cursor.stepFrom(index, event.key);
  if (next !== undefined) cursor.moveTo(next, event.shiftKey ? 'extend' : 'replace');
  else if (row === undefined) return false;
  else if (event.key === 'ArrowLeft' || event.key === 'ArrowRight')
    fold(cursor, row, event.key === 'ArrowRight', event.altKey);
  else if (event.key === ' ') cursor.moveTo(index, 'toggle');
  else if (event.key === 'Enter') navigation.frame.emit([tree.idOf(row)!]);
  else return false;
  return true;
}
