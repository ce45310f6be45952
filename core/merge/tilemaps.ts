import { componentType } from '../components';
import type { EntityDocument } from '../document';
import { getKey, isJsonObject, jsonEqual, withKey } from '../json/value';
import { IDENTITY, transformsEqual, type Vec3 } from '../math';
import type { Conflicts } from './conflicts';
import type { EntityMap } from './hierarchy';
import { CellMerge } from './tile-cells';
import { EMPTY_CELL, mergedBounds, TileGrid, TileMeanings } from './tile-grid';
import { Origin } from './tile-origin';
import { mapVersions, SIDES, type Maybe, type Versions } from './types';

const TILEMAP = 'sindri.tilemap';

/** Where both sides changed a tilemap's cells, gives every version the merged cells, so that they agree. */
export function settleTilemaps(
  entities: Versions<EntityDocument>,
  conflicts: Conflicts,
): Versions<EntityDocument> {
  return Object.keys(entities.ours.components)
    .filter((key) => componentType(key) === TILEMAP)
    .reduce((settled, key) => settleTilemap(settled, key, conflicts), entities);
}

function settleTilemap(
  entities: Versions<EntityDocument>,
  key: string,
  conflicts: Conflicts,
): Versions<EntityDocument> {
  const extrasKey = extrasKeyOf(key);
  const payloads = mapVersions(entities, ({ components }) => [
    getKey(components, key),
    getKey(components, extrasKey),
  ]);
  const layouts = mapVersions(payloads, ([tilemap, extras]) => layoutOf(tilemap, extras));
  const { base: baseLayout, ours: ourLayout, theirs: theirLayout } = layouts;
  if (
    jsonEqual(ourLayout, theirLayout) ||
    jsonEqual(baseLayout, ourLayout) ||
    jsonEqual(baseLayout, theirLayout)
  ) {
    return entities;
  }

  const meanings = new TileMeanings();
  const origin = new Origin(entities.base, key);
  const grids = alignedGrids(entities, key, origin, meanings);
  if (!grids) return entities;
  const { bounds, columns, rows, cells } = new CellMerge(grids, meanings, conflicts, {
    entity: entities.ours.id,
    component: key,
  });

  const palette = [...grids.ours.palette];
  const indices = new Map(palette.map((meaning, index) => [meaning, index] as const).reverse());
  const indexOf = (meaning: number): number => {
    if (!indices.has(meaning)) indices.set(meaning, palette.push(meaning) - 1);
    return indices.get(meaning)!;
  };
  const inBase = new Set(grids.base.palette);
  for (const meaning of grids.theirs.palette) if (!inBase.has(meaning)) indexOf(meaning);
  const tiles = Array.from(cells, (meaning) => (meaning === EMPTY_CELL ? null : indexOf(meaning)));
  const layout = { columns, rows, tiles, palette: palette.map((meaning) => meanings.all[meaning].name) };
  const flips = palette.map((meaning) => meanings.all[meaning].flip);
  const hasFlips = Object.values(payloads).some(
    ([, extras]) => isJsonObject(extras) && extras.flips !== undefined,
  );

  // An entity that moved only to keep its cells in place now goes where the merged edges need it.
  const anchor = SIDES.find((side) => grids[side].left === bounds.left && grids[side].top === bounds.top);
  const isMoved = ({ left, top }: TileGrid): boolean => left !== 0 || top !== 0;
  const position =
    anchor && isMoved(grids[anchor])
      ? entities[anchor].transform!.position
      : origin.positionOf(bounds.left, bounds.top);
  const anyMoved = SIDES.some((side) => isMoved(grids[side]));

  return mapVersions(entities, (entity, version) => {
    const [tilemap, extras] = payloads[version];
    if (!isJsonObject(tilemap)) return entity;
    let components = withKey(entity.components, key, { ...tilemap, ...layout });
    if (hasFlips) components = withKey(components, extrasKey, { ...(isJsonObject(extras) && extras), flips });
    const stayed = jsonEqual(entity.transform?.position, entities.base.transform?.position);
    const follows = anyMoved && (stayed || isMoved(grids[version]));
    return {
      ...entity,
      components,
      transform: follows ? { ...(entity.transform ?? IDENTITY), position } : entity.transform,
    };
  });
}

/**
 * A map that grew to the left moved its origin, and that side moved its children back to make up for it.
 * This restates every version's children from the merged origin, so that the other side's stay in place too.
 */
export function alignTilemapChildren(versions: Versions<EntityMap>): Versions<EntityMap> {
  const shifts = new Map<string, Versions<Vec3>>();
  for (const [id, ours] of versions.ours) {
    if (!Object.hasOwn(ours.components, TILEMAP)) continue;
    const [base, theirs] = [versions.base.get(id), versions.theirs.get(id)];
    if (!base || !theirs || [ours, theirs].every((side) => transformsEqual(side.transform, base.transform)))
      continue;
    const origin = new Origin(base, TILEMAP);
    const grids = alignedGrids({ base, ours, theirs }, TILEMAP, origin, new TileMeanings());
    if (!grids) continue;
    const { left, top } = mergedBounds(grids);
    shifts.set(
      id,
      mapVersions(grids, (grid) => origin.offsetOf(grid.left - left, grid.top - top)),
    );
  }
  if (shifts.size === 0) return versions;

  return mapVersions(versions, (entities, version) => {
    const aligned = new Map(entities);
    for (const [id, entity] of entities) {
      const shift = shifts.get(entity.parent ?? '')?.[version];
      // An instance with no transform has its prefab's, which is not known here.
      if (!shift || shift.every((offset) => offset === 0) || (entity.prefab && !entity.transform)) continue;
      const transform = entity.transform ?? IDENTITY;
      const [x, y, z] = transform.position.map((value, axis) => Math.fround(value + shift[axis]));
      aligned.set(id, { ...entity, transform: { ...transform, position: [x, y, z] } });
    }
    return aligned;
  });
}

/** The three versions of a tilemap on one grid, or undefined if either side's is malformed. */
function alignedGrids(
  entities: Versions<EntityDocument>,
  key: string,
  origin: Origin,
  meanings: TileMeanings,
): Versions<TileGrid> | undefined {
  const {
    base = TileGrid.NONE,
    ours,
    theirs,
  } = mapVersions(entities, ({ components }) =>
    TileGrid.read(getKey(components, key), getKey(components, extrasKeyOf(key)), meanings),
  );
  if (!ours || !theirs) return undefined;
  return {
    base,
    ours: origin.align(ours, base, entities.ours),
    theirs: origin.align(theirs, base, entities.theirs),
  };
}

function extrasKeyOf(key: string): string {
  return `kiln.tilemap${key.slice(TILEMAP.length)}`;
}

/** The fields that make sense only together. */
function layoutOf(tilemap: Maybe, extras: Maybe): Maybe {
  if (!isJsonObject(tilemap)) return undefined;
  const { columns = null, rows = null, palette = null, tiles = null } = tilemap;
  return [columns, rows, palette, tiles, isJsonObject(extras) ? (extras.flips ?? null) : null];
}
