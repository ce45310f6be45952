/** How the keys of a prefab relate to ids in a document and to the keys that a file stores. */
import { isEmptyOverride, type EntityDocument, type EntityOverride, type PrefabReference } from '../document';
import { getKey, setKey } from '../json/value';
import type { InstanceDocument, PrefabTree } from '../world';

export function isInstanceDocument(entity: EntityDocument): entity is InstanceDocument {
  return entity.prefab !== undefined;
}

export function memberId(instance: string, tree: PrefabTree, key: string): string {
  return key === tree.root.key ? instance : `${instance}/${key}`;
}

/** The key that a stored one means, if the prefab has such an entity. */
export function canonicalKey(tree: PrefabTree, stored: string): string | undefined {
  return tree.entities.has(stored) ? stored : tree.keysByAlias.get(stored);
}

/** The key under which an entity's override is stored, or would be. */
export function storedKey({ overrides }: PrefabReference, tree: PrefabTree, key: string): string {
  const alias = tree.aliases.get(key);
  return alias !== undefined && !Object.hasOwn(overrides, key) && Object.hasOwn(overrides, alias)
    ? alias
    : key;
}

export function overrideOf(
  reference: PrefabReference,
  tree: PrefabTree,
  key: string,
): EntityOverride | undefined {
  return getKey(reference.overrides, storedKey(reference, tree, key));
}

/** Puts one entity's override into a map that is still being built. An empty one goes, under either spelling. */
export function putOverride(
  overrides: Record<string, EntityOverride>,
  reference: PrefabReference,
  tree: PrefabTree,
  key: string,
  override: EntityOverride,
): void {
  if (!isEmptyOverride(override)) return setKey(overrides, storedKey(reference, tree, key), override);
  delete overrides[key];
  delete overrides[tree.aliases.get(key) ?? key];
}

const NO_KEYS: ReadonlySet<string> = new Set();

/** The keys that an instance does without, descendants included. */
export function removedKeys({ removed }: PrefabReference, tree: PrefabTree): ReadonlySet<string> {
  if (removed.length === 0) return NO_KEYS;
  const listed = new Set(removed);
  const keys = new Set<string>();
  for (const { key, parent } of tree.entities.values()) {
    if (parent === undefined) continue;
    const alias = tree.aliases.get(key);
    if (listed.has(key) || keys.has(parent) || (alias !== undefined && listed.has(alias))) keys.add(key);
  }
  return keys;
}

/** The stored overrides and removals that name no entity of the prefab. */
export function staleKeys(
  reference: PrefabReference,
  tree: PrefabTree,
): { overrides: string[]; removed: string[] } {
  const isStale = (key: string): boolean => canonicalKey(tree, key) === undefined;
  return {
    overrides: Object.keys(reference.overrides).filter(isStale),
    removed: reference.removed.filter(isStale),
  };
}
