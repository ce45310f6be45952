import type { Transaction } from '../history';
import { compareUtf8 } from '../json/text';
import { numberOf } from '../json/value';
import type { Entity, Handle, World } from '../world';

export function orderOf({ editor }: Entity): number {
  const order = numberOf(editor.order);
  return order !== undefined && Number.isInteger(order) ? order : Infinity;
}

const keysByEditorSection = new WeakMap<Entity['editor'], string>();

/** A built entity's key with its numbers padded, so that `plank_2` precedes `plank_10`. Empty for any other. */
function builtOrderOf({ editor }: Entity): string {
  if (typeof editor.buildKey !== 'string') return '';
  const key =
    keysByEditorSection.get(editor) ?? editor.buildKey.replace(/\d+/g, (digits) => digits.padStart(10, '0'));
  keysByEditorSection.set(editor, key);
  return key;
}

/** By `editor.order`, those without one last. Then authored entities by id, and built ones by key. */
export function compareSiblings(a: Entity, b: Entity): number {
  const first = orderOf(a);
  const second = orderOf(b);
  if (first !== second) return first - second;
  return compareUtf8(builtOrderOf(a), builtOrderOf(b)) || compareUtf8(a.id ?? '', b.id ?? '');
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
