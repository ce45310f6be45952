import type { Transaction } from '../history';
import type { EntityDocument } from '../document/types';
import { compareUtf8 } from '../json/text';
import { orderOf, type Entity, type Handle, type World } from '../world';

type Sibling = Pick<Entity, 'id' | 'editor' | 'link'>;

const keysByEditorSection = new WeakMap<Entity['editor'], string>();

/** A built entity's key with its numbers padded, so that `plank_2` precedes `plank_10`. Empty for any other. */
function builtOrderOf({ editor }: Sibling): string {
  if (typeof editor.buildKey !== 'string') return '';
  const key =
    keysByEditorSection.get(editor) ?? editor.buildKey.replace(/\d+/g, (digits) => digits.padStart(10, '0'));
  keysByEditorSection.set(editor, key);
  return key;
}

/** By `editor.order`, those without one last. Then authored entities by id, and built ones by key. */
export function compareSiblings(a: Sibling, b: Sibling): number {
  const first = orderOf(a) ?? Infinity;
  const second = orderOf(b) ?? Infinity;
  if (first !== second) return first - second;
  return compareUtf8(builtOrderOf(a), builtOrderOf(b)) || compareUtf8(a.id ?? '', b.id ?? '');
}

export function sortedChildren(world: World, parent: Handle | undefined): Entity[] {
  return Array.from(world.childrenOf(parent), (handle) => world.get(handle)).sort(compareSiblings);
}

/** Numbers the children of each copy whose new ids would change their order. The two lists run side by side. */
export function inOrderOf(
  originals: readonly EntityDocument[],
  copies: readonly EntityDocument[],
): EntityDocument[] {
  const ids = new Set(originals.map(({ id }) => id));
  const families = new Map<string, number[]>();
  originals.forEach(({ parent }, index) => {
    if (parent === undefined || !ids.has(parent)) return;
    if (families.has(parent)) families.get(parent)!.push(index);
    else families.set(parent, [index]);
  });
  const ordered = [...copies];
  for (const family of families.values()) {
    family.sort((a, b) => compareSiblings(originals[a], originals[b]));
    if (
      family.every((at, place) => place === 0 || compareSiblings(copies[family[place - 1]], copies[at]) < 0)
    )
      continue;
    family.forEach((at, order) => (ordered[at] = { ...copies[at], editor: { ...copies[at].editor, order } }));
  }
  return ordered;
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
