import type { EntityDocument } from '../document';
import { EMPTY_OBJECT, getKey, getPath, jsonEqual, withKey, type JsonObject } from '../json/value';
import { IDENTITY } from '../math';
import { summarise, type Conflicts } from './conflicts';
import { settleTilemaps } from './tilemaps';
import { entityFromTree, entityTree, sameEntity } from './tree';
import { mapVersions, otherSide, SIDES, type Side, type Versions } from './types';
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

  const cause = inseparable(base, ours, theirs, conflicts.hasBase);
  if (cause !== undefined) {
    const whole = { base, ours, theirs };
    const outcomes = mapVersions(whole, (entity) => summarise(entity && entityTree(entity)));
    return whole[conflicts.settle({ entity: ours.id, path: [], cause, outcomes })];
  }

  const blank = { id: ours.id, components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT };
  let entities: Versions<EntityDocument> = { base: base ?? blank, ours, theirs };
  // A transform that each side added began as the identity, except on an instance, where it began as the prefab's.
  if (base && !base.transform && !base.prefab && ours.transform && theirs.transform) {
    entities = { ...entities, base: { ...base, transform: IDENTITY } };
  }
  entities = settleRemovals(settleTilemaps(entities, conflicts), conflicts, newParents);
  const merged = new ValueMerge(conflicts, ours.id).merge(mapVersions(entities, entityTree));
  return entityFromTree(merged as JsonObject);
}

/** Why the two sides cannot be mixed field by field, if they cannot. */
function inseparable(
  base: EntityDocument | undefined,
  ours: EntityDocument,
  theirs: EntityDocument,
  hasBase: boolean,
): string | undefined {
  if (hasBase && !base) return 'was added on both sides, with different content';
  if (!ours.prefab === !theirs.prefab) return undefined;
  const content = (entity: EntityDocument): JsonObject => {
    const { components, prefab = null } = entityTree(entity);
    return { components, prefab };
  };
  const untouched = base && [ours, theirs].some((side) => jsonEqual(content(base), content(side)));
  return untouched ? undefined : 'is a prefab instance on one side only, and both sides changed it';
}

/** Settles each inner entity that one side removed from an instance while the other worked on it. */
function settleRemovals(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
  newParents: NewParents,
): Versions<EntityDocument> {
  const { base, ours, theirs } = mapVersions(entities, ({ prefab }) => prefab);
  if (!base || !ours || !theirs) return entities;
  const prefabs = { base, ours, theirs };
  const { id } = entities.ours;
  let settled = entities;
  for (const remover of SIDES) {
    const keeper = otherSide(remover);
    for (const key of prefabs[remover].removed) {
      if (base.removed.includes(key) || prefabs[keeper].removed.includes(key)) continue;
      const path = ['prefab', 'overrides', key];
      const overrides = mapVersions(entities, (entity) => getPath(entityTree(entity), path));
      const edited = overrides[keeper] !== undefined && !jsonEqual(overrides.base, overrides[keeper]);
      if (!edited && !newParents[keeper].has(`${id}/${key}`)) continue;
      const outcomes = mapVersions(overrides, (override, version) =>
        version === remover ? 'removed' : override ? summarise(override) : 'kept',
      );
      const cause = 'was changed on one side and removed from the instance on the other';
      const chosen = conflicts.settle({ entity: id, path, cause, outcomes });
      settled = mapVersions(settled, (entity) => {
        const prefab = entity.prefab!;
        const removed = [
          ...prefab.removed.filter((other) => other !== key),
          ...(chosen === remover ? [key] : []),
        ];
        const override = getKey(prefabs[chosen].overrides, key);
        return {
          ...entity,
          prefab: { ...prefab, removed, overrides: withKey(prefab.overrides, key, override) },
        };
      });
    }
  }
  return settled;
}
