// Two different entities that were added under one id can both stay, once theirs has another.
import { marksOf } from '../build/state';
import { BUILT_IN_COMPONENTS, meansEntity, rewriteReferences } from '../components';
import type { EntityDocument, SceneDocument } from '../document';
import { getKey, jsonEqual, type JsonObject } from '../json/value';
import { mergeDocuments } from './merge';
import { byId } from './tree';
import type { Choice, Conflict, MergeResult, MergeSides } from './types';

/** Like `mergeDocuments`, but a conflict that has the outcome `both` may also be settled that way. */
export function mergeOfferingBoth(sides: MergeSides, choose: (conflict: Conflict) => Choice): MergeResult {
  const doubled: Conflict[] = [];
  const inBase = new Set(sides.base?.entities.map(({ id }) => id));
  for (let { theirs } = sides; ;) {
    const current = { ...sides, theirs };
    const spareIdFor = spareIds(current, inBase);
    const renamed = new Map<string, string>();
    const conflicts: Conflict[] = [];
    const { document } = mergeDocuments(current, (found) => {
      const spare =
        found.path.length === 0 && found.entity !== undefined ? spareIdFor(found.entity) : undefined;
      const both = `both, the second as "${spare}"`;
      const conflict = spare === undefined ? found : { ...found, outcomes: { ...found.outcomes, both } };
      const choice = choose(conflict);
      if (choice === 'both' && spare !== undefined) {
        renamed.set(found.entity!, spare);
        doubled.push(conflict);
      } else conflicts.push(conflict);
      return choice === 'both' ? 'ours' : choice;
    });
    if (renamed.size === 0) return { document, conflicts: [...doubled, ...conflicts] };
    theirs = withNewIds(theirs, renamed, sides.ours);
  }
}

/** Gives a free id for each entity that both sides added and that could be there twice. */
function spareIds(sides: MergeSides, inBase: ReadonlySet<string>): (id: string) => string | undefined {
  const [ours, theirs] = [sides.ours, sides.theirs].map(byId);
  // A build's ids are made from its target's, and a prefab has room for one root.
  const isSingular = ({ parent, components, editor }: EntityDocument): boolean =>
    marksOf(editor) !== undefined ||
    Object.hasOwn(components, 'kiln.builder') ||
    (parent === undefined && sides.ours.kind === 'prefab');
  return (id) => {
    const pair = [ours.get(id), theirs.get(id)];
    if (!sides.base || inBase.has(id) || pair.some((entity) => !entity || isSingular(entity)))
      return undefined;
    for (let count = 2; ; count++) {
      const spare = `${id}-${count}`;
      if (!ours.has(spare) && !theirs.has(spare) && !inBase.has(spare)) return spare;
    }
  };
}

/** Their children and references follow. A component that ours has too goes on meaning our entity. */
function withNewIds(
  theirs: SceneDocument,
  renamed: ReadonlyMap<string, string>,
  ours: SceneDocument,
): SceneDocument {
  const others = byId(ours);
  const follow = (id: string): string | undefined => {
    if (renamed.has(id)) return renamed.get(id);
    for (let end = id.lastIndexOf('/'); end > 0; end = id.lastIndexOf('/', end - 1)) {
      const instance = renamed.get(id.slice(0, end));
      if (instance !== undefined) return instance + id.slice(end);
    }
    return undefined;
  };
  const entities = theirs.entities.map((entity) => {
    const { id, parent, prefab } = entity;
    const other = follow(id) === undefined ? others.get(id) : undefined;
    const followIn = (components: JsonObject, shared: JsonObject = {}): JsonObject =>
      rewriteReferences(
        BUILT_IN_COMPONENTS,
        components,
        (reference) => {
          const key = reference.component;
          const isShared = jsonEqual(getKey(shared, key), getKey(components, key));
          return meansEntity(reference) && !isShared ? follow(reference.value) : undefined;
        },
        { loose: true },
      );
    const overrides = Object.entries(prefab?.overrides ?? {}).map(([key, override]) => {
      const shared = getKey(other?.prefab?.overrides ?? {}, key)?.components;
      return [
        key,
        { ...override, components: override.components && followIn(override.components, shared) },
      ] as const;
    });
    return {
      ...entity,
      id: follow(id) ?? id,
      parent: parent === undefined ? undefined : (follow(parent) ?? parent),
      components: followIn(entity.components, other?.components),
      prefab: prefab && { ...prefab, overrides: Object.fromEntries(overrides) },
    };
  });
  return { ...theirs, entities };
}
