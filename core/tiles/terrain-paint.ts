/** Strokes of terrain on a live map: which cells, sides or corners a stroke means, and what it takes the ground for. */
import {
  areaCells,
  areaHas,
  subtractArea,
  areaOf,
  cellCentre,
  intersectAreas,
  lineCells,
  renumber,
  ringAround,
} from '../grid';
import type { Area, Cell } from '../grid';
import { inverseTransformPoint, type Vec2, type Vec3 } from '../math';
import { readTerrain, type TerrainSet } from '../sheet';
import type { Stroke } from './paint';
import { solveTerrain } from './terrain';
import { Sites, type Site } from './terrain-sites';
import { TerrainTiles } from './terrain-tiles';
import type { TileEditor, TileReader } from './tile-editor';

/** A set, or one of a sheet's `terrains` as it is saved. */
export type StrokeTerrain = TerrainSet | { readonly kind: string; readonly sprites: readonly string[] };

const SAMPLES_PER_CELL = 4;

function setOf(terrain: StrokeTerrain | undefined): TerrainSet | undefined {
  return terrain && 'sprites' in terrain ? readTerrain(terrain) : terrain;
}

/** What a fill takes a frame for: all the tiles that are wholly of one terrain are the same ground. */
export function groundOf(terrains: readonly StrokeTerrain[]): (frame: string) => unknown {
  const grounds = new Map<string, unknown>();
  for (const set of terrains.flatMap((each) => setOf(each) ?? [])) {
    const tiles = TerrainTiles.of(set);
    for (const { pattern, uses } of tiles.options) {
      const terrain = set.terrains[(pattern[tiles.centre] || (tiles.wholeTerrain(pattern) ?? 0)) - 1];
      for (const { frame } of terrain ? uses : []) grounds.set(frame, terrain);
    }
  }
  return (frame) => grounds.get(frame) ?? frame;
}

/** Paints or erases the cells of `area`, which may reach past the map, and mends the tiles round them. */
export function paintTerrain(map: TileEditor, area: Area, stroke: Stroke): void {
  const { ink, terrains, within } = stroke;
  if (ink.kind !== 'terrain') return erase(map, intersectAreas(area, map.area), terrains);
  const set = setOf(terrains[ink.terrain]);
  const terrain = ink.number ?? 1;
  if (!set || terrain > set.terrains.length) return;
  const grow = (cells: Area): Cell => (terrain > 0 ? map.grow(cells) : [0, 0]);
  let changes;
  if (stroke.shape === 'path' && !ink.whole && paintsSites(set)) {
    // A corner on the map's edge does not widen it, but one past the edge does.
    const cellsAt = (site: Site): Cell[] => new Sites(map.layout, set).at(...site).map(([cell]) => cell);
    const spots = stroke.points.flatMap((point) => sitesAlong(map, set, [point])).map(cellsAt);
    const beyond = spots.filter((cells) => !cells.some((cell) => map.contains(cell)));
    if (!within) grow(areaOf(beyond.flat()));
    const sites = sitesAlong(map, set, stroke.points);
    changes = solveTerrain(map, set, terrain, sites.flatMap(cellsAt), sites);
  } else changes = solveTerrain(map, set, terrain, [...areaCells(renumber(area, grow(area)))]);

  const allowed = within && renumber(within, [-map.origin[0], -map.origin[1]]);
  for (const [cell, tile] of changes) if (!allowed || areaHas(allowed, cell)) map.set(cell, tile);
}

function erase(map: TileEditor, area: Area, terrains: readonly StrokeTerrain[]): void {
  // On any grid, a cell's neighbours are at most two columns and two rows away.
  const near = [-2, -1, 0, 1, 2];
  const inner = near
    .flatMap((right) => near.map((down) => renumber(area, [right, down])))
    .reduce(intersectAreas);
  const rim = [...areaCells(subtractArea(area, inner))];
  const mended = terrains
    .flatMap((each) => setOf(each) ?? [])
    .filter((set) => TerrainTiles.of(set).hasCentres && Sites.suit(map.layout, set))
    .flatMap((set) => solveTerrain(map, set, 0, rim));
  map.paint(area.map((span) => ({ ...span, value: '' })));
  for (const [cell, tile] of mended) if (!areaHas(area, cell)) map.set(cell, tile);
}

/** Whether a brush of this set paints single corners or sides, rather than cells. */
export function paintsSites(set: TerrainSet): boolean {
  return set.kind !== 'mixed' && !TerrainTiles.of(set).hasCentres;
}

/** Where a side's middle or a corner is, in the map's own space. */
export function sitePoint(map: TileReader, set: TerrainSet, site: Site): Vec2 {
  const centres = new Sites(map.layout, set).at(...site).map(([cell]) => cellCentre(map.layout, cell));
  const mean = (axis: 0 | 1): number =>
    centres.reduce((sum, centre) => sum + centre[axis], 0) / centres.length;
  return [mean(0), mean(1)];
}

/** The corners that a path passes nearest to, or the sides that it crosses. A single point means its nearest. */
export function sitesAlong(map: TileReader, set: TerrainSet, points: readonly Vec3[]): Site[] {
  const { places } = TerrainTiles.of(set);
  const sites = new Sites(map.layout, set);
  const pose = map.world.worldTransform(map.handle);
  const nearest = (point: Vec3): Site => {
    const [cell, own] = [map.cellAt(point), inverseTransformPoint(pose, point)];
    const away = places.map((place) =>
      sitePoint(map, set, [cell, place]).reduce(
        (sum, at, axis) => sum + ((at - own[axis]) / map.layout.cellSize[axis]) ** 2,
        0,
      ),
    );
    return [cell, places[away.indexOf(Math.min(...away))]];
  };
  const samples = points.flatMap((to, index): Vec3[] => {
    const from = points[index - 1] ?? to;
    const steps =
      index === 0 ? 1 : lineCells(map.layout, map.cellAt(from), map.cellAt(to)).length * SAMPLES_PER_CELL;
    const along = (step: number, axis: number): number =>
      from[axis] + ((to[axis] - from[axis]) * (step + 1)) / steps;
    return Array.from({ length: steps }, (_, step) => [along(step, 0), along(step, 1), along(step, 2)]);
  });
  if (set.kind === 'corner' || points.length === 1) return samples.map(nearest);

  const sideBetween = (from: Cell, to: Cell): Site[] =>
    places.filter((place) => sites.at(from, place)[1][0].join() === to.join()).map((place) => [from, place]);
  const cells = samples.map((point) => map.cellAt(point));
  return cells.slice(1).flatMap((to, index) => {
    const from = cells[index];
    const direct = sideBetween(from, to);
    if (direct.length > 0 || from.join() === to.join()) return direct;
    // A path through a corner goes round it.
    const ways = ringAround(map.layout, from).map((via) => [
      ...sideBetween(from, via),
      ...sideBetween(via, to),
    ]);
    return ways.find((way) => way.length === 2) ?? [];
  });
}
