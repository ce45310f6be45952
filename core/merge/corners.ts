/**
 * Versions that were saved before and after a prefab's map grew count from different cells (`core/prefab/corners.ts`).
 * Mixed as they are, one side's transforms would be read from the other's corner.
 */
import { KilnError } from '../base/problem';
import type { EntityDocument, EntityOverride } from '../document';
import { nearlyEqual } from '../fields';
import { getKey, jsonEqual } from '../json/value';
import { collapseWorld, loadWorld, type PrefabSource } from '../prefab';
import { CORNERS } from '../prefab/corners';
import { foldAncestry, holderOf, type EntityMap } from './hierarchy';
import type { Versions } from './types';

/** Restates such instances, and what lies under them, for the prefabs as they are now. */
export function withSameCorners(saved: Versions<EntityMap>, prefabs?: PrefabSource): Versions<EntityMap> {
  const all = Object.values(saved);
  const differs = ({ id, prefab, editor }: EntityDocument): boolean =>
    !!prefab &&
    all.some((entities) => {
      const other = entities.get(id);
      return other?.prefab && !jsonEqual(other.editor[CORNERS], editor[CORNERS]);
    });
  if (!prefabs || !all.some((entities) => [...entities.values()].some(differs))) return saved;
  const restate = (entities: EntityMap, known: readonly EntityMap[]): EntityMap => {
    const result = new Map(entities);
    for (const entity of reopened(entities, differs, prefabs)) {
      const others = known.flatMap((other) => other.get(entity.id) ?? []);
      result.set(entity.id, { ...roundedLike(entity, others), parent: entities.get(entity.id)!.parent });
    }
    return result;
  };
  try {
    const base = restate(saved.base, [saved.ours, saved.theirs]);
    const ours = restate(saved.ours, [base]);
    return { base, ours, theirs: restate(saved.theirs, [base, ours]) };
  } catch (error) {
    // Then the scene does not open with these prefabs either, and says why.
    if (error instanceof KilnError) return saved;
    throw error;
  }
}

/** The branches from the entities that are `wanted` down, as they would be saved after opening them. */
function reopened(
  entities: EntityMap,
  wanted: (entity: EntityDocument) => boolean,
  prefabs: PrefabSource,
): readonly EntityDocument[] {
  const isInside = foldAncestry<boolean>(
    ({ parent }) => holderOf(entities, parent),
    (entity, above) => above || wanted(entity),
  );
  const branches = [...entities.values()].filter(isInside).map((entity) => {
    const holder = holderOf(entities, entity.parent);
    return holder && isInside(holder) ? entity : { ...entity, parent: undefined };
  });
  const world = loadWorld({ kind: 'scene', metadata: { editor: {} }, entities: branches }, prefabs);
  return collapseWorld(world, 'scene').entities;
}

/** Restating rounds, and must not count as a move. So a transform next to one that `others` have becomes that. */
function roundedLike(entity: EntityDocument, others: readonly EntityDocument[]): EntityDocument {
  const near = <T extends EntityOverride>(
    stated: T,
    of: (other: EntityDocument) => EntityOverride | undefined,
  ): T => {
    const { transform } = stated;
    if (!transform) return stated;
    const found = others.map(of).find((other) => other?.transform && nearlyEqual(other.transform, transform));
    return found ? { ...stated, transform: found.transform } : stated;
  };
  const { prefab } = entity;
  const overrides = Object.entries(prefab?.overrides ?? {}).map(
    ([key, override]) =>
      [key, near(override, (other) => getKey(other.prefab?.overrides ?? {}, key))] as const,
  );
  return {
    ...near(entity, (other) => other),
    prefab: prefab && { ...prefab, overrides: Object.fromEntries(overrides) },
  };
}
