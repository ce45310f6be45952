import { componentType } from '../components';
import type { EntityDocument } from '../document';
import { getKey, isJsonObject, jsonEqual, withKey } from '../json/value';
import { IDENTITY, inverseTransformPoint, transformPoint, type Vec3 } from '../math';
import type { Conflicts } from './conflicts';
import { CellMerge } from './tile-cells';
import { cellSteps, EMPTY_CELL, TileGrid, TileMeanings } from './tile-grid';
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
  const extrasKey = `kiln.tilemap${key.slice(TILEMAP.length)}`;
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
  const read = mapVersions(payloads, ([tilemap, extras]) => TileGrid.read(tilemap, extras, meanings));
  if (!read.ours || !read.theirs) return entities;
  const base = read.base ?? TileGrid.NONE;
  const origin = new Origin(entities.base, key);
  const grids = {
    base,
    ours: origin.align(read.ours, base, entities.ours),
    theirs: origin.align(read.theirs, base, entities.theirs),
  };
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
  const inBase = new Set(base.palette);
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

/** The fields that make sense only together. */
function layoutOf(tilemap: Maybe, extras: Maybe): Maybe {
  if (!isJsonObject(tilemap)) return undefined;
  const { columns = null, rows = null, palette = null, tiles = null } = tilemap;
  return [columns, rows, palette, tiles, isJsonObject(extras) ? (extras.flips ?? null) : null];
}

/** Growing a map to the left or upwards moves its entity by whole cells. This converts between the two. */
class Origin {
  private readonly steps: ReturnType<typeof cellSteps>;

  constructor(
    private readonly base: EntityDocument,
    key: string,
  ) {
    const tilemap = getKey(base.components, key);
    this.steps = cellSteps(isJsonObject(tilemap) ? tilemap : {});
  }

  /** Shifts a resized grid by as many cells as its entity moved, if that fits the old cells at least as well. */
  align(grid: TileGrid, base: TileGrid, { transform }: EntityDocument): TileGrid {
    if (!transform || base === TileGrid.NONE || (grid.columns === base.columns && grid.rows === base.rows))
      return grid;
    const [x, y] = inverseTransformPoint(this.base.transform ?? IDENTITY, transform.position);
    const { column, row } = this.steps;
    const area = column[0] * row[1] - column[1] * row[0];
    const shift = [(x * row[1] - y * row[0]) / area, (y * column[0] - x * column[1]) / area];
    if (!shift.every((cells) => Math.abs(cells - Math.round(cells)) < 0.01)) return grid;
    const shifted = grid.movedTo(Math.round(shift[0]) + 0, Math.round(shift[1]) + 0);
    const fit = (candidate: TileGrid): number =>
      candidate.countCells((meaning, c, r) => meaning === base.at(c, r));
    return fit(shifted) >= fit(grid) ? shifted : grid;
  }

  positionOf(left: number, top: number): Vec3 {
    const { column, row } = this.steps;
    const local: Vec3 = [left * column[0] + top * row[0], left * column[1] + top * row[1], 0];
    const [x, y, z] = transformPoint(this.base.transform ?? IDENTITY, local).map(
      (value) => Math.fround(value) + 0,
    );
    return [x, y, z];
  }
}
