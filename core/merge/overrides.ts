/** What the overrides of an instance need beyond a merge by key. */
import type { EntityDocument } from '../document';
import { isGridKey, withCellsOf } from '../fields';
import { tilemapCodec } from '../fields/tilemap';
import {
  getKey,
  getPath,
  isEmptyObject,
  jsonEqual,
  setKey,
  withKey,
  type Json,
  type JsonObject,
} from '../json/value';
import type { PrefabSource } from '../prefab';
import { itemisedFields, ITEMS, paintedCells, upgradePatch } from '../prefab/items';
import { canonicalKey } from '../prefab/keys';
import type { Prefab } from '../world';
import { mergeCells } from './cells';
import { summarise, type Conflicts } from './conflicts';
import { entityTree } from './tree';
import { mapVersions, otherSide, SIDES, type Place, type Side, type Version, type Versions } from './types';

/** The parents under which each side has put something since the base. */
export type NewParents = Readonly<Record<Side, ReadonlySet<string>>>;

/** Settles each inner entity that one side removed from an instance while the other worked on it or under it. */
export function settleRemovals(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
  newParents: NewParents,
  source: PrefabSource | undefined,
): Versions<EntityDocument> {
  const { base, ours, theirs } = mapVersions(entities, ({ prefab }) => prefab);
  if (!base || !ours || !theirs || ours.removed.length + theirs.removed.length === 0) return entities;
  const prefabs = { base, ours, theirs };
  const { id } = entities.ours;
  const removedIn = mapVersions(prefabs, ({ removed }) => new Set(removed));
  const trees = mapVersions(entities, entityTree);
  const overridesOf = (key: string): Versions<Json | undefined> =>
    mapVersions(trees, (tree) => getPath(tree, ['prefab', 'overrides', key]));
  const choices = new Map<string, Version>();
  const choicesBelow = new Map<string, Version>();
  for (const remover of SIDES) {
    const keeper = otherSide(remover);
    const edited = Object.keys(prefabs[keeper].overrides).filter((key) => {
      const { base: was, [keeper]: is } = overridesOf(key);
      return is !== undefined && !jsonEqual(was, is);
    });
    const holders = [...newParents[keeper]].flatMap((parent) =>
      parent.startsWith(`${id}/`) ? parent.slice(id.length + 1) : [],
    );
    for (const key of removedIn[remover]) {
      if (removedIn.base.has(key) || removedIn[keeper].has(key)) continue;
      const worked = [...edited, ...holders].filter(
        (other) => !removedIn[keeper].has(other) && liesIn(other, key, source?.get(ours.source)),
      );
      if (worked.length === 0) continue;
      const path = ['prefab', 'overrides', key];
      const outcomes = mapVersions(
        overridesOf(worked.includes(key) ? key : worked[0]),
        (override, version) => (version === remover ? 'removed' : override ? summarise(override) : 'kept'),
      );
      const cause = 'was changed on one side and removed from the instance on the other';
      const chosen = conflicts.settle({ entity: id, path, cause, outcomes });
      choices.set(key, chosen);
      // The remover's own edits under a branch that stays are merged by field.
      if (chosen !== keeper) for (const other of worked) choicesBelow.set(other, chosen);
    }
  }
  if (choices.size === 0) return entities;

  return mapVersions(entities, (entity, version) => {
    const removed = new Set(removedIn[version]);
    const overrides = { ...prefabs[version].overrides };
    for (const [key, chosen] of choices) {
      if (removedIn[chosen].has(key)) removed.add(key);
      else removed.delete(key);
    }
    for (const [key, chosen] of [...choicesBelow, ...choices]) {
      const override = getKey(prefabs[chosen].overrides, key);
      if (override) setKey(overrides, key, override);
      else delete overrides[key];
    }
    return { ...entity, prefab: { ...prefabs[version], overrides, removed: [...removed] } };
  });
}

/** Whether an inner entity is `top` or lies under it. Without the prefab, only a nested instance's keys tell. */
function liesIn(key: string, top: string, prefab: Prefab | undefined): boolean {
  for (let at: string | undefined = key; at !== undefined; at = prefab?.tree.entities.get(at)?.parent)
    if (at === top || at.startsWith(`${top}/`)) return true;
  return false;
}

/** Gives every version the merged cells of each map that both sides painted on an instance. */
export function settleItems(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
  prefabs: PrefabSource | undefined,
): Versions<EntityDocument> {
  const { id, prefab } = entities.ours;
  let settled = entities;
  for (const key of new Set(SIDES.flatMap((side) => Object.keys(entities[side].prefab?.overrides ?? {})))) {
    const saved = mapVersions(
      entities,
      (entity) => getKey(entity.prefab?.overrides ?? {}, key)?.components ?? {},
    );
    if (!prefab || !entities.theirs.prefab || !changedOnBoth(saved, conflicts)) continue;
    const isIndexed = (patch: JsonObject): boolean => !isEmptyObject(withCellsOf({}, patch, tilemapCodec));
    const tree = Object.values(saved).some(isIndexed) ? prefabs?.get(prefab.source).tree : undefined;
    const under = tree?.entities.get(canonicalKey(tree, key) ?? key)?.components;
    const place = { entity: id, path: ['prefab', 'overrides', key, 'components', tilemapCodec.key] };
    const upgraded = mapVersions(saved, (patch) => (under ? upgradePatch(under, patch) : patch));
    const patches = Object.values(upgraded).some(isIndexed)
      ? settleIndexed(upgraded, conflicts, place)
      : upgraded;

    const merged = itemValues(patches, conflicts, place);
    settled = mapVersions(settled, (entity, version) => {
      if (!entity.prefab) return entity;
      const components = merged.reduce(
        (patch, [path, value]) => withPath(patch, path, value),
        patches[version],
      );
      const override = { ...getKey(entity.prefab.overrides, key), components };
      return {
        ...entity,
        prefab: { ...entity.prefab, overrides: withKey(entity.prefab.overrides, key, override) },
      };
    });
  }
  return settled;
}

function changedOnBoth({ base, ours, theirs }: Versions<Json | undefined>, { hasBase }: Conflicts): boolean {
  return !jsonEqual(ours, theirs) && !(hasBase && (jsonEqual(base, ours) || jsonEqual(base, theirs)));
}

/** The values that every version is to have in its patch. */
function itemValues(
  patches: Versions<JsonObject>,
  conflicts: Conflicts,
  place: Place,
): [string[], Json | undefined][] {
  const fields = new Map(
    SIDES.flatMap((side) => itemisedFields(patches[side])).map((field) => [JSON.stringify(field), field]),
  );
  return [...fields.values()].flatMap(({ key, member }): [string[], Json | undefined][] => {
    const holders = SIDES.filter((side) => getPath(patches[side], [ITEMS, key, member]) !== undefined);
    if (member !== 'cells' || !isGridKey(key)) {
      // The items merge by key, and the engine's patch only repeats them by index.
      const repeats = mapVersions(patches, (patch) => getPath(patch, [key, member]));
      const isItemised = SIDES.every((side) => holders.includes(side) || repeats[side] === undefined);
      return isItemised && changedOnBoth(repeats, conflicts) ? [[[key, member], repeats[holders[0]]]] : [];
    }
    const cells = mergeCells(
      mapVersions(patches, (patch) => paintedCells(patch, key)),
      conflicts,
      place,
    );
    if (isEmptyObject(cells)) return [[[ITEMS, key], undefined]];
    const anchor = getPath(patches[holders[0]], [ITEMS, key, 'anchor']);
    return [[[ITEMS, key], withKey<Json>({ cells }, 'anchor', anchor)]];
  });
}

/** Without the prefab, cells that go by index can be mixed only while they index one palette. */
function settleIndexed(
  patches: Versions<JsonObject>,
  conflicts: Conflicts,
  place: Place,
): Versions<JsonObject> {
  const { key } = tilemapCodec;
  const paintings = mapVersions(patches, (patch) =>
    withPath(withCellsOf({}, patch, tilemapCodec), [ITEMS, key], getPath(patch, [ITEMS, key])),
  );
  const allButTiles = mapVersions(paintings, (painting) => withPath(painting, [key, 'tiles'], undefined));
  if (!changedOnBoth(paintings, conflicts) || jsonEqual(allButTiles.ours, allButTiles.theirs)) return patches;
  const cause =
    'was painted on both sides, by an earlier Kiln, and the prefab that says what its tiles mean cannot be read';
  const chosen =
    paintings[
      conflicts.settle({
        ...place,
        cause,
        outcomes: mapVersions(paintings, (painting) => summarise(painting)),
      })
    ];
  return mapVersions(patches, (patch) =>
    withPath(withCellsOf(patch, chosen, tilemapCodec), [ITEMS, key], getPath(chosen, [ITEMS, key])),
  );
}

function withPath(
  patch: JsonObject,
  [first, second]: readonly string[],
  value: Json | undefined,
): JsonObject {
  const group = getKey(patch, first);
  if (group === null) return patch;
  const members = withKey((group ?? {}) as JsonObject, second, value);
  return withKey<Json>(patch, first, isEmptyObject(members) ? undefined : members);
}
