// The edits of a terrain set, each from one set to the next, and where its places lie on a tile.
import type { Vec2 } from '../../../core/math';
import {
  CELL_SHAPES,
  layoutPattern,
  placeCount,
  usesPlace,
  type TerrainLayout,
  type TerrainSet,
} from '../../../core/sheet';
import { TerrainTiles } from '../../../core/tiles';
import type { Frame } from '../../shell/assets/frames';

const mix = (from: Vec2, to: Vec2, share: number): Vec2 => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

/** The part of a tile that stands for each place, in fractions of its frame. The centre, if any, is last. */
export function regionsOf(set: Pick<TerrainSet, 'kind' | 'shape'>, withCentre: boolean): Map<number, Vec2[]> {
  const outer: readonly Vec2[] = CELL_SHAPES[set.shape];
  const inner = outer.map((corner) =>
    mix([0.5, 0.5], corner, withCentre || set.kind === 'mixed' ? 1 / 3 : 0),
  );
  const reach = { corner: 1 / 2, mixed: 1 / 3, edge: 0 }[set.kind];
  const regions = new Map<number, Vec2[]>();
  outer.forEach((from, side) => {
    const next = (side + 1) % outer.length;
    const [to, after] = [outer[next], outer[(side + 2) % outer.length]];
    if (usesPlace(set, 0))
      regions.set(side * 2, [mix(from, to, reach), mix(to, from, reach), inner[next], inner[side]]);
    if (usesPlace(set, 1))
      regions.set(side * 2 + 1, [mix(to, from, reach), to, mix(to, after, reach), inner[next]]);
  });
  if (withCentre) regions.set(placeCount(set), inner);
  return regions;
}

/** A set that has no tiles yet paints whole cells, unless it is of corners. */
export function showsCentres(set: TerrainSet): boolean {
  return set.kind !== 'corner' && (set.tiles.length === 0 || TerrainTiles.of(set).hasCentres);
}

/** The place whose region holds a point of a tile. */
export function placeAt(set: TerrainSet, [x, y]: Vec2): number | undefined {
  const holds = (points: readonly Vec2[]): boolean =>
    points.every(([ax, ay], index) => {
      const [bx, by] = points[(index + 1) % points.length];
      return (bx - ax) * (y - ay) - (by - ay) * (x - ax) >= -1e-9;
    });
  return [...regionsOf(set, showsCentres(set))].find(([, points]) => holds(points))?.[0];
}

/** A tile that is left with no terrain leaves the set. */
function withPatterns(set: TerrainSet, patterns: ReadonlyMap<string, readonly number[]>): TerrainSet {
  const tiles = [
    ...set.tiles.filter(({ frame }) => !patterns.has(frame)),
    ...Array.from(patterns, ([frame, pattern]) => ({ frame, pattern })),
  ];
  return { ...set, tiles: tiles.filter(({ pattern }) => pattern.some(Boolean)) };
}

/** Paints one place of a tile, or with no `place` all of them. */
export function withPlace(
  set: TerrainSet,
  frame: string,
  place: number | undefined,
  terrain: number,
): TerrainSet {
  const centre = placeCount(set);
  const before = set.tiles.find((tile) => tile.frame === frame)?.pattern;
  const regions = regionsOf(set, showsCentres(set));
  const pattern = Array.from({ length: centre + 1 }, (_, at) =>
    regions.has(at) && at === (place ?? at) ? terrain : (before?.[at] ?? 0),
  );
  if (regions.has(centre) && place !== centre) pattern[centre] ||= terrain;
  return pattern.join() === (before ?? pattern.map(() => 0)).join()
    ? set
    : withPatterns(set, new Map([[frame, pattern]]));
}

/** The frames under a layout whose first tile lies on `corner`, each with its mask. */
export function framesUnder(
  layout: TerrainLayout,
  corner: Frame,
  frames: readonly Frame[],
): [Frame, number][] {
  const alike = frames.filter(
    ({ x, y, width, height }) =>
      x >= corner.x && y >= corner.y && width === corner.width && height === corner.height,
  );
  const [xs, ys] = (['x', 'y'] as const).map((axis) =>
    [...new Set(alike.map((frame) => frame[axis]))].sort((a, b) => a - b),
  );
  return layout.masks.flatMap((mask, index): [Frame, number][] => {
    const frame = alike.find(
      ({ x, y }) => x === xs[index % layout.columns] && y === ys[Math.floor(index / layout.columns)],
    );
    return frame && mask !== null ? [[frame, mask]] : [];
  });
}

export function withLayout(
  set: TerrainSet,
  placed: readonly [Frame, number][],
  terrain: number,
  ground: number,
): TerrainSet {
  const patternOf = (mask: number): number[] =>
    layoutPattern(set, mask, terrain, ground).slice(0, showsCentres(set) ? 9 : 8);
  return withPatterns(set, new Map(placed.map(([{ name }, mask]) => [name, patternOf(mask)])));
}

export function withoutTerrain(set: TerrainSet, gone: number): TerrainSet {
  const renumbered = (terrain: number): number =>
    terrain === gone ? 0 : terrain > gone ? terrain - 1 : terrain;
  const tiles = set.tiles.map((tile) => ({ ...tile, pattern: tile.pattern.map(renumbered) }));
  const outside = set.outside === 'joined' ? set.outside : renumbered(set.outside);
  return withPatterns({ ...set, outside, tiles, terrains: set.terrains.toSpliced(gone - 1, 1) }, new Map());
}

/** A tile's centre is at first the latest terrain that it shows. */
export function withCentres(set: TerrainSet, on: boolean): TerrainSet {
  const tiles = set.tiles.map((tile) => {
    const places = tile.pattern.slice(0, placeCount(set));
    return { ...tile, pattern: [...places, on ? Math.max(...places) : 0] };
  });
  return withPatterns({ ...set, tiles }, new Map());
}

/** The patterns that `terrain` needs against `ground`, and those of them that no tile has, however it is turned. */
export function coverage(
  set: TerrainSet,
  terrain: number,
  ground: number,
): { total: number; missing: number[][] } {
  const { places, centre, hasCentres, options } = TerrainTiles.of(set);
  const anyMix = (): number[][] =>
    Array.from({ length: 2 ** places.length }, (_, bits) =>
      Array.from({ length: centre }, (_, place) =>
        places.includes(place) ? (bits >> places.indexOf(place)) & 1 : 0,
      ),
    );
  const cornersHaveSides = (shown: number[]): boolean =>
    shown.every((at, place) => !at || place % 2 === 0 || (shown[place - 1] && shown[(place + 1) % centre]));
  const wanted = anyMix()
    .filter(
      (shown) => (set.kind !== 'mixed' || cornersHaveSides(shown)) && (hasCentres || shown.some(Boolean)),
    )
    .map((shown) => [
      ...shown.map((at, place) => (at ? terrain : places.includes(place) ? ground : 0)),
      hasCentres ? terrain : 0,
    ]);
  const present = new Set(options.map(({ pattern }) => pattern.join()));
  return { total: wanted.length, missing: wanted.filter((pattern) => !present.has(pattern.join())) };
}

/** The terrain that `terrain` most often meets on a tile. */
export function usualGround(set: TerrainSet, terrain: number): number {
  const { places, options } = TerrainTiles.of(set);
  const met = options.flatMap(({ pattern }) =>
    pattern.includes(terrain) ? places.map((place) => pattern[place]) : [],
  );
  const counts = [0, ...set.terrains].map((_, other) =>
    other === terrain ? -1 : met.filter((each) => each === other).length,
  );
  return counts.indexOf(Math.max(...counts));
}
