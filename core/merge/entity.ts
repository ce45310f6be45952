import type { EntityDocument } from '../document';
import {
  EMPTY_OBJECT,
  getKey,
  getPath,
  isEmptyObject,
  isJsonObject,
  jsonEqual,
  setKey,
  type Json,
  type JsonObject,
} from '../json/value';
import { IDENTITY } from '../math';
import { summarise, type Conflicts } from './conflicts';
import { settleGrid } from './grids';
import { entityFromTree, entityTree, sameEntity } from './tree';
import { mapVersions, otherSide, SIDES, type Side, type Version, type Versions } from './types';
import { ValueMerge } from './values';

/** The parents under which each side has put something since the base. */
export type NewParents = Readonly<Record<Side, ReadonlySet<string>>>;

/** Merges an entity that both sides have. */
export function mergeEntity(
  base: EntityDocument | undefined,
  ours: EntityDocument,
  theirs: EntityDocument,
  conflicts: Conflicts,
  newParents: NewParents,
): EntityDocument | undefined {
  if (sameEntity(ours, theirs)) return ours;
  if (!ours.prefab && !theirs.prefab) {
    if (sameEntity(base, theirs)) return ours;
    if (sameEntity(base, ours)) return theirs;
  }

  if (conflicts.hasBase && !base) {
    const cause = 'was added on both sides, with different content';
    const whole = { base, ours, theirs };
    const outcomes = mapVersions(whole, (entity) => summarise(entity && withoutDefaults(entityTree(entity))));
    return whole[conflicts.settle({ entity: ours.id, path: [], cause, outcomes })];
  }

  const blank = { id: ours.id, components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
  let entities: Versions<EntityDocument> = { base: base ?? blank, ours, theirs };
  // A transform that each side added began as the identity, except on an instance, where it began as the prefab's.
  if (base && !base.transform && !base.prefab && ours.transform && theirs.transform) {
    entities = { ...entities, base: { ...base, transform: IDENTITY } };
  }
  entities = settleRemovals(settleGrid(entities, conflicts), conflicts, newParents);
  const merged = new ValueMerge(conflicts, ours.id).merge(mapVersions(entities, entityTree));
  return entityFromTree(merged as JsonObject);
}

/** An entity as a message shows it: the id is named already, and a file leaves out what is empty. */
function withoutDefaults(tree: JsonObject): JsonObject {
  const isDefault = (value: Json): boolean =>
    value === false || (isJsonObject(value) && isEmptyObject(value));
  return Object.fromEntries(Object.entries(tree).filter(([key, value]) => key !== 'id' && !isDefault(value)));
}

/** Settles each inner entity that one side removed from an instance while the other worked on it. */
function settleRemovals(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
  newParents: NewParents,
): Versions<EntityDocument> {
  const { base, ours, theirs } = mapVersions(entities, ({ prefab }) => prefab);
  if (!base || !ours || !theirs || ours.removed.length + theirs.removed.length === 0) return entities;
  const prefabs = { base, ours, theirs };
  const { id } = entities.ours;
  const removedIn = mapVersions(prefabs, ({ removed }) => new Set(removed));
  const trees = mapVersions(entities, entityTree);
  const choices = new Map<string, Version>();
  for (const remover of SIDES) {
    const keeper = otherSide(remover);
    for (const key of removedIn[remover]) {
      if (removedIn.base.has(key) || removedIn[keeper].has(key)) continue;
      const path = ['prefab', 'overrides', key];
      const overrides = mapVersions(trees, (tree) => getPath(tree, path));
      const edited = overrides[keeper] !== undefined && !jsonEqual(overrides.base, overrides[keeper]);
      if (!edited && !newParents[keeper].has(`${id}/${key}`)) continue;
      const outcomes = mapVersions(overrides, (override, version) =>
        version === remover ? 'removed' : override ? summarise(override) : 'kept',
      );
      const cause = 'was changed on one side and removed from the instance on the other';
      choices.set(key, conflicts.settle({ entity: id, path, cause, outcomes }));
    }
  }
  if (choices.size === 0) return entities;

  return mapVersions(entities, (entity, version) => {
    const removed = new Set(removedIn[version]);
    const overrides = { ...prefabs[version].overrides };
    for (const [key, chosen] of choices) {
      if (removedIn[chosen].has(key)) removed.add(key);
      else removed.delete(key);
      const override = getKey(prefabs[chosen].overrides, key);
      if (override) setKey(overrides, key, override);
      else delete overrides[key];
    }
    return { ...entity, prefab: { ...prefabs[version], overrides, removed: [...removed] } };
  });
}
