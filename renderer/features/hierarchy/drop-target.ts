import type { Handle } from '../../../core/world';
import type { TreeRows } from './tree-rows';

export interface DropTarget {
  /** The row under the pointer. Below the last row there is none, and the drop goes to the top level. */
  readonly row?: Handle;
  readonly side: 'before' | 'inside' | 'after';
  readonly parent?: Handle;
  readonly order?: { readonly side: 'before' | 'after'; readonly sibling: Handle };
}

const EDGE = 0.25;

/** Where a drop would go, for a pointer `position` rows down the tree. The edges of a row mean beside it. */
export function dropTargetAt(tree: TreeRows, position: number): DropTarget {
  const index = Math.max(0, Math.floor(position));
  const row = tree.rows.at(index);
  if (row === undefined) return { side: 'inside' };
  const within = position - index;
  if (tree.isFlat || (within >= EDGE && within <= 1 - EDGE)) return { row, side: 'inside', parent: row };
  const side = within < EDGE ? 'before' : 'after';
  // Just below an unfolded row is above its first child.
  const sibling = side === 'after' && tree.isExpanded(row) ? tree.rows[index + 1] : row;
  const order = { side: sibling === row ? side : 'before', sibling } as const;
  return { row: sibling, side: order.side, parent: tree.world.get(sibling).parent, order };
}
