/**
 * The builders in a prefab, whose output is baked into it. An instance shows that output like the rest of the prefab,
 * until it builds for itself: its builder's `editor.build` then says `forInstance`, the prefab's output is left out,
 * and the instance's own is saved beside it as ordinary entities. For the engine, what is left out is also `removed`.
 */
import { getKey, getPath, jsonEqual, objectAt, type JsonObject } from '../json/value';
import type { InstanceDocument, Prefab, PrefabEntity } from '../world';
import { overrideOf, removedKeys, staleKeys } from './keys';

export const BUILDER = 'kiln.builder';

export interface BakedBuild {
  /** The `editor` sections that the output was made under: the innermost prefab's, then those that built anew. */
  readonly editors: readonly JsonObject[];
  /** The prefab to bake again, the id of its root in its own file, and that root's key here. */
  readonly home: { readonly source: string; readonly id: string; readonly key: string };
  /** By key in the prefab, the build key of each entity that it made. */
  readonly output: Map<string, string>;
}

interface Builds {
  /** By the key of the entity that has the builder. */
  readonly byTarget: ReadonlyMap<string, BakedBuild>;
  /** By the key of a built entity, that of its target. */
  readonly builders: ReadonlyMap<string, string>;
}

export function buildsForInstance(editor: JsonObject | undefined): boolean {
  return objectAt(editor?.build).forInstance === true;
}

/** Whether two `kiln.builder` payloads ask for the same output. */
export function sameBuilder(a: JsonObject, b: JsonObject): boolean {
  const [first, second] = [getKey(a, BUILDER), getKey(b, BUILDER)];
  const same = (name: string, usual: JsonObject | number): boolean =>
    jsonEqual(getPath(first, [name]) ?? usual, getPath(second, [name]) ?? usual);
  return first === second || (same('source', 0) && same('params', {}) && same('seed', 0));
}

const known = new WeakMap<Prefab, Builds>();

export function buildsIn(prefab: Prefab): Builds {
  let builds = known.get(prefab);
  if (!builds) known.set(prefab, (builds = findBuilds(prefab)));
  return builds;
}

function findBuilds({ tree, nested, source }: Prefab): Builds {
  const byTarget = new Map<string, BakedBuild>();
  const builders = new Map<string, string>();
  if (![...tree.entities.values()].some(({ components }) => Object.hasOwn(components, BUILDER)))
    return { byTarget, builders };
  const keys = new Map<string, string>();
  const innerName = ({ author }: PrefabEntity, key: string | undefined): string => `${author.id}\n${key}`;
  for (const entity of tree.entities.values()) {
    const { id, key, author, innerKey = '', editor, components } = entity;
    keys.set(id, key).set(innerName(entity, innerKey), key);
    const placed = author.prefab && nested.get(author.prefab.source);
    const inner = placed && buildsIn(placed);

    const innerOwner = inner?.builders.get(innerKey);
    const { buildOwner, buildKey } = id === author.id ? author.editor : objectAt(undefined);
    const [owner, builtAs] =
      innerOwner === undefined
        ? [typeof buildOwner === 'string' ? keys.get(buildOwner) : undefined, buildKey]
        : [keys.get(innerName(entity, innerOwner)), inner!.byTarget.get(innerOwner)!.output.get(innerKey)];
    if (owner !== undefined && byTarget.has(owner) && typeof builtAs === 'string') {
      builders.set(key, owner);
      byTarget.get(owner)!.output.set(key, builtAs);
    }

    if (!Object.hasOwn(components, BUILDER)) continue;
    const below = inner?.byTarget.get(innerKey);
    const isAnew = !below || buildsForInstance(editor);
    const isBelow = !isAnew && sameBuilder(components, placed!.tree.entities.get(innerKey)!.components);
    byTarget.set(key, {
      editors: [...(below?.editors ?? []), ...(isAnew ? [editor] : [])],
      home: isBelow
        ? { ...below.home, key: keys.get(innerName(entity, below.home.key))! }
        : { source, id: tree.root.id, key: tree.root.key },
      output: new Map(),
    });
  }
  return { byTarget, builders };
}

/** The topmost of what one builder has baked into a prefab. */
export function bakedTops(prefab: Prefab, target: string): string[] {
  const output = buildsIn(prefab).byTarget.get(target)?.output ?? new Map<string, string>();
  return [...output.keys()].filter((key) => !output.has(prefab.tree.entities.get(key)!.parent!));
}

/** The keys of the prefab's output that an instance has its own in place of. */
export function replacedKeys(instance: InstanceDocument, prefab: Prefab): string[] {
  const { byTarget } = buildsIn(prefab);
  if (byTarget.size === 0) return [];
  const { tree } = prefab;
  return [...byTarget.keys()].flatMap((key) => {
    const editor = key === tree.root.key ? instance.editor : overrideOf(instance.prefab, tree, key)?.editor;
    return buildsForInstance(editor) ? bakedTops(prefab, key) : [];
  });
}

/** The keys that an instance does without, be they removed or replaced, descendants included. */
export function absentKeys(instance: InstanceDocument, prefab: Prefab): ReadonlySet<string> {
  const replaced = replacedKeys(instance, prefab);
  const reference = instance.prefab;
  return removedKeys(
    replaced.length === 0 ? reference : { ...reference, removed: [...reference.removed, ...replaced] },
    prefab.tree,
  );
}

/** Whether a key has the form of a built entity's id. */
export function looksBuilt(key: string): boolean {
  return /-[0-9a-z]{10}$/.test(key);
}

/** The instance with all that it replaces listed as removed, and no longer what the prefab has stopped making. */
export function listingReplaced(instance: InstanceDocument, prefab: Prefab): InstanceDocument {
  const replaced = replacedKeys(instance, prefab);
  if (replaced.length === 0) return instance;
  const gone = new Set(staleKeys(instance.prefab, prefab.tree).removed.filter(looksBuilt));
  const removed = [...new Set([...instance.prefab.removed.filter((key) => !gone.has(key)), ...replaced])];
  return { ...instance, prefab: { ...instance.prefab, removed } };
}
