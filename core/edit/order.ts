import type { Transaction } from '../history';
import { compareUtf8 } from '../json/text';
import { numberOf } from '../json/value';
import type { Entity, Handle, World } from '../world';

export function orderOf({ editor }: Entity): number {
  const order = numberOf(editor.order);
  return order !== undefined && Number.isInteger(order) ? order : Infinity;
}

/** By `editor.order`, those without one last, and then by id. */
export function compareSiblings(a: Entity, b: Entity): number {
  const first = orderOf(a);
  const second = orderOf(b);
  return first === second ? compareUtf8(a.id ?? '', b.id ?? '') : first - second;
}

export function sortedChildren(world: World, parent: Handle | undefined): Entity[] {
  return Array.from(world.childrenOf(parent), (handle) => world.get(handle)).sort(compareSiblings);
}

/** Puts `moved`, which are siblings of `sibling`, next to it in the order given, and numbers them all from 0. */
export function placeBeside(
  tx: Transaction,
  moved: readonly Handle[],
  side: 'before' | 'after',
  sibling: Handle,
): void {
  const moving = new Set(moved);
  const current = sortedChildren(tx.world, tx.world.get(sibling).parent).map(({ handle }) => handle);
  const cut = current.indexOf(sibling) + (side === 'after' ? 1 : 0);
  const staying = (handles: Handle[]): Handle[] => handles.filter((handle) => !moving.has(handle));
  const next = [...staying(current.slice(0, cut)), ...moved, ...staying(current.slice(cut))];
  if (next.every((handle, index) => handle === current[index])) return;
  next.forEach((handle, index) => tx.setEditorKey(handle, 'order', index));
}
