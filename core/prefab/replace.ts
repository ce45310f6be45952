import { isEmptyOverride, type EntityOverride } from '../document';
import { getKey, setKey } from '../json/value';
import type { InstanceDocument, Prefab } from '../world';
import { canonicalKey } from './keys';

export interface Replacement {
  readonly instance: InstanceDocument;
  /** Changes to components that the new prefab does not have, as `key: component`. They are gone. */
  readonly dropped: readonly string[];
  /** Keys that the new prefab does not have. Their overrides stay, with no target. */
  readonly stale: readonly string[];
}

/** An instance of `from` as one of `to`. The root's overrides go to the new root, and the others by key. */
export function replacePrefab(instance: InstanceDocument, from: Prefab, to: Prefab): Replacement {
  const overrides: Record<string, EntityOverride> = {};
  const dropped: string[] = [];
  const stale: string[] = [];
  const oldKeyOf = (stored: string): string => canonicalKey(from.tree, stored) ?? stored;
  const isRootKey = (stored: string): boolean => oldKeyOf(stored) === from.tree.root.key;
  const entries = Object.entries(instance.prefab.overrides);
  // The root goes last, so that it wins if an inner entity had the new root's key.
  entries.sort(([a], [b]) => Number(isRootKey(a)) - Number(isRootKey(b)));

  for (const [stored, override] of entries) {
    const before = from.tree.entities.get(oldKeyOf(stored));
    const key = isRootKey(stored) ? to.tree.root.key : (canonicalKey(to.tree, oldKeyOf(stored)) ?? stored);
    const after = to.tree.entities.get(key);
    if (!after) stale.push(key);
    const fitting = Object.entries(override.components ?? {}).filter(([type, patch]) => {
      const had = getKey(before?.components ?? {}, type) !== undefined;
      const fits = !after || !had || getKey(after.components, type) !== undefined;
      if (!fits && patch !== null) dropped.push(`${key}: ${type}`);
      return fits;
    });
    const kept = { ...override, components: fitting.length > 0 ? Object.fromEntries(fitting) : undefined };
    if (!isEmptyOverride(kept)) setKey(overrides, key, kept);
  }
  const prefab = {
    ...instance.prefab,
    source: to.source,
    overrides,
    removed: instance.prefab.removed.map(oldKeyOf),
  };
  return { instance: { ...instance, prefab }, dropped, stale };
}
