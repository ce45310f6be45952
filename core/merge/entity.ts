import type { EntityDocument } from '../document';
import { EMPTY_OBJECT, isEmptyObject, isJsonObject, type Json, type JsonObject } from '../json/value';
import { IDENTITY } from '../math';
import type { PrefabSource } from '../prefab';
import { summarise, type Conflicts } from './conflicts';
import { settleGrid } from './grids';
import { settleItems, settleRemovals, type NewParents } from './overrides';
import { entityFromTree, entityTree, sameEntity } from './tree';
import { mapVersions, type Versions } from './types';
import { ValueMerge } from './values';

/** Merges an entity that both sides have. */
export function mergeEntity(
  base: EntityDocument | undefined,
  ours: EntityDocument,
  theirs: EntityDocument,
  conflicts: Conflicts,
  newParents: NewParents,
  prefabs: PrefabSource | undefined,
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
  entities = settleItems(
    settleRemovals(settleGrid(entities, conflicts), conflicts, newParents, prefabs),
    conflicts,
    prefabs,
  );
  const merged = new ValueMerge(conflicts, ours.id).merge(mapVersions(entities, entityTree));
  return entityFromTree(merged as JsonObject);
}

/** An entity as a message shows it: the id is named already, and a file leaves out what is empty. */
function withoutDefaults(tree: JsonObject): JsonObject {
  const isDefault = (value: Json): boolean =>
    value === false || (isJsonObject(value) && isEmptyObject(value));
  return Object.fromEntries(Object.entries(tree).filter(([key, value]) => key !== 'id' && !isDefault(value)));
}
