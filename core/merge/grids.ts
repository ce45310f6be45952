import { marksOf } from '../build/state';
import { kilnTilemap } from '../components';
import type { EntityDocument } from '../document';
import {
  cellRuns,
  cornerOf,
  countCells,
  diffCells,
  gridOf,
  nearlyEqual,
  NO_SHIFT,
  paintCells,
  shifted,
  shiftOf,
  withCellsOf,
} from '../fields';
import { getKey, jsonEqual, withKey, type JsonObject } from '../json/value';
import { IDENTITY, inverseTransformPoint, type Vec2 } from '../math';
import { mergeCells } from './cells';
import type { Conflicts } from './conflicts';
import type { EntityMap } from './hierarchy';
import { mapVersions, SIDES, type Versions } from './types';

/**
 * Runs `merge` on versions in which every map and its children stand as if the map had not grown, so that growing
 * one is no move. The result is put back at the corners that its maps have come to have.
 */
export function mergeAtOrigins(
  saved: Versions<EntityMap>,
  merge: (versions: Versions<EntityMap>) => Map<string, EntityDocument>,
): Map<string, EntityDocument> {
  const inferred = new Set<string>();
  const versions = mapVersions(saved, (entities) => {
    const placed = new Map(entities);
    for (const [id, entity] of entities) {
      const components = withInferredOrigin(entity, saved.base.get(id));
      if (components === entity.components) continue;
      placed.set(id, { ...entity, components });
      inferred.add(id);
    }
    return placed;
  });
  // Hand edits place a built map from the cell 0, 0.
  const anchorOf = (id: string, base = saved.base.get(id)): Vec2 =>
    base && !marksOf(base.editor) ? cornerOf(base.components) : NO_SHIFT;
  shiftAll(versions.base, anchorOf, -1, []);
  shiftAll(versions.ours, anchorOf, -1, [versions.base]);
  shiftAll(versions.theirs, anchorOf, -1, [versions.base, versions.ours]);
  const merged = merge(versions);
  shiftAll(merged, anchorOf, 1, [saved.ours, saved.theirs, saved.base]);
  for (const id of inferred) {
    const [entity, corner] = [merged.get(id), cornerOf(saved.base.get(id)!.components)];
    if (entity && SIDES.every((side) => jsonEqual(cornerOf(saved[side].get(id)?.components), corner)))
      merged.set(id, { ...entity, components: withOrigin(entity.components, corner) });
  }
  return merged;
}

/** Shifting rounds, so an entity that comes out next to where one of `known` has it takes that place. */
function shiftAll(
  entities: Map<string, EntityDocument>,
  anchorOf: (id: string) => Vec2,
  sign: 1 | -1,
  known: readonly EntityMap[],
): void {
  const shifts = new Map<string | undefined, Vec2>();
  for (const { id, components } of entities.values())
    if (gridOf(components)) shifts.set(id, shiftOf(components, anchorOf(id)));
  for (const entity of shifts.size > 0 ? entities.values() : []) {
    const { id, parent, prefab } = entity;
    // An instance with no transform has its prefab's, which is not known here.
    if ((!shifts.has(id) && !shifts.has(parent)) || (prefab && !entity.transform)) continue;
    const transform = shifted(
      entity.transform,
      shifts.get(id) ?? NO_SHIFT,
      shifts.get(parent) ?? NO_SHIFT,
      sign,
    );
    if (transform === entity.transform) continue;
    const near = known
      .map((others) => others.get(id))
      .find((other) => other && nearlyEqual(other.transform, transform));
    entities.set(id, { ...entity, transform: near ? near.transform : transform });
  }
}

/** Where both sides have a grid, gives every version the merged cells. */
export function settleGrid(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
): Versions<EntityDocument> {
  const { base, ours, theirs } = mapVersions(entities, ({ components }) => gridOf(components));
  if (!ours || ours.codec !== theirs?.codec) return entities;
  const maps = mapVersions(entities, ({ components }) => components);
  const before =
    base?.codec === ours.codec ? maps.base : paintCells(maps.ours, { right: ours.left, bottom: ours.top });
  const merged = mergeGrid({ ...maps, base: before }, conflicts, entities.ours.id);
  return mapVersions(entities, (entity) =>
    gridOf(entity.components)
      ? { ...entity, components: withCellsOf(entity.components, merged, ours.codec) }
      : entity,
  );
}

function mergeGrid(maps: Versions<JsonObject>, conflicts: Conflicts, entity: string): JsonObject {
  const grid = gridOf(maps.base)!;
  const { codec } = grid;
  const { base, ours, theirs } = mapVersions(maps, (components) => withCellsOf({}, components, codec));
  if (jsonEqual(ours, theirs) || jsonEqual(base, theirs)) return maps.ours;
  if (jsonEqual(base, ours)) return maps.theirs;
  const patches = mapVersions(maps, (components) => diffCells(maps.base, components)?.value ?? {});
  const merged = mergeCells(patches, conflicts, { entity, path: ['components', codec.key] }, grid);
  // Runs of no length put every name in the palette whatever is chosen, so that markers leave the palette alone.
  const names = SIDES.flatMap((side) => cellRuns(patches[side])).map((run) => ({
    ...run,
    last: run.first - 1,
  }));
  return paintCells(codec.write(maps.base, grid, names), merged);
}

/**
 * Version 0.1 grew a map left or up by moving its entity and no more. A resized map whose entity moved by whole cells
 * is taken to have grown that way, if that changes no more of its cells.
 */
function withInferredOrigin(
  { components, transform }: EntityDocument,
  base: EntityDocument | undefined,
): JsonObject {
  const [old, now] = [base && gridOf(base.components), gridOf(components)];
  if (!base || !old || !now || !transform) return components;
  if (now.left !== old.left || now.top !== old.top || (now.right === old.right && now.bottom === old.bottom))
    return components;
  const [x, y] = inverseTransformPoint(base.transform ?? IDENTITY, transform.position);
  // Two cells at a time, since every other line of a staggered map is out of step.
  const [column, row] = [old.codec.offset(components, [2, 0]), old.codec.offset(components, [0, 2])];
  const area = (column[0] * row[1] - column[1] * row[0]) / 2;
  const moved = [(x * row[1] - y * row[0]) / area, (y * column[0] - x * column[1]) / area];
  if (!moved.every((cells) => Math.abs(cells - Math.round(cells)) < 0.01)) return components;
  const grown = withOrigin(components, [old.left + Math.round(moved[0]), old.top + Math.round(moved[1])]);
  const changed = (map: JsonObject): number => countCells(diffCells(base.components, map)?.was ?? {});
  if (moved.every((cells) => Math.round(cells) === 0)) return components;
  return changed(grown) <= changed(components) ? grown : components;
}

function withOrigin(components: JsonObject, [left, top]: Vec2): JsonObject {
  const options = withKey(
    (getKey(components, kilnTilemap.type) ?? {}) as JsonObject,
    'origin',
    left === 0 && top === 0 ? undefined : [left, top],
  );
  return withKey(components, kilnTilemap.type, Object.keys(options).length > 0 ? options : undefined);
}
