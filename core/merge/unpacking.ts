import type { EntityDocument, PrefabReference } from '../document';
import { jsonEqual, type Json } from '../json/value';
import type { Conflicts } from './conflicts';
import type { EntityMap } from './hierarchy';
import { entityTree, sameEntity } from './tree';
import { mapVersions, otherSide, SIDES, type Side, type Versions } from './types';

/**
 * An unpacked instance leaves entities with the ids that its inner ones had, such as `chest/lid`. A file cannot hold
 * those beside the instance, so where one side has each and both worked on it, they are chosen together.
 */
export function settleUnpacking(versions: Versions<EntityMap>, conflicts: Conflicts): Versions<EntityMap> {
  let settled: Versions<Map<string, EntityDocument>> | undefined;
  const parts = mapVersions(versions, partsByRoot);
  for (const packer of SIDES) {
    const unpacker = otherSide(packer);
    for (const id of versions[packer].keys()) {
      const current = settled ?? versions;
      const roots = mapVersions(current, (entities) => entities.get(id));
      if (!roots[packer]?.prefab || roots[unpacker]?.prefab) continue;
      const unpacked = (parts[unpacker].get(id) ?? []).filter((part) => !current[packer].has(part));
      const isUntouched = (side: Side): boolean =>
        roots[unpacker]
          ? jsonEqual(contentOf(roots.base), contentOf(roots[side])) &&
            (side === packer ||
              unpacked.every((part) => sameEntity(current.base.get(part), current[side].get(part))))
          : unpacked.length === 0 || sameEntity(roots.base, roots[packer]);
      if (SIDES.some(isUntouched)) continue;

      const outcomes = mapVersions(roots, (root, version) => {
        if (root?.prefab) return describeInstance(root.prefab);
        const count = unpacked.filter((part) => current[version].has(part)).length + (root ? 1 : 0);
        return count === 0 ? 'nothing' : `${count} plain ${count === 1 ? 'entity' : 'entities'}`;
      });
      const cause = 'is a prefab instance on one side only, and both sides changed it';
      const chosen = current[conflicts.settle({ entity: id, path: [], cause, outcomes })];
      const taken = [id, ...unpacked].map((part) => [part, chosen.get(part)] as const);
      settled ??= mapVersions(versions, (entities) => new Map(entities));
      for (const entities of Object.values(settled))
        for (const [part, entity] of taken) {
          if (entity) entities.set(part, entity);
          else entities.delete(part);
        }
    }
  }
  return settled ?? versions;
}

/** The first entity that has an instance's id in front of its own, although neither side had the two together. */
export function findClash(merged: EntityMap, versions: Versions<EntityMap>): string | undefined {
  for (const [root, parts] of partsByRoot(merged)) {
    if (!merged.get(root)?.prefab) continue;
    const clash = parts.find(
      (part) => !SIDES.some((side) => versions[side].has(part) && versions[side].get(root)?.prefab),
    );
    if (clash !== undefined) return clash;
  }
  return undefined;
}

function describeInstance({ source, overrides, removed }: PrefabReference): string {
  const list = (word: string, keys: readonly string[]): string =>
    keys.length > 0 ? `, ${word} ${keys.slice(0, 5).join(', ')}${keys.length > 5 ? ', …' : ''}` : '';
  return `an instance of ${source}${list('with changes to', Object.keys(overrides))}${list('without', removed)}`;
}

function partsByRoot(entities: EntityMap): Map<string, string[]> {
  const parts = new Map<string, string[]>();
  for (const id of entities.keys()) {
    for (let end = id.indexOf('/'); end > 0; end = id.indexOf('/', end + 1)) {
      const root = id.slice(0, end);
      if (!parts.get(root)?.push(id)) parts.set(root, [id]);
    }
  }
  return parts;
}

function contentOf(entity: EntityDocument | undefined): Json | undefined {
  return entity && [entity.components, entityTree(entity).prefab ?? null];
}
