/**
 * Terrain painting, as pure functions of a map. `terrain-match.ts` and `terrain-join.ts` decide the pattern of each
 * cell that must change, and a cell's lasting address picks among the tiles of that pattern, so the same stroke on
 * the same map always gives the same tiles.
 */
import type { Cell, GridLayout } from '../grid';
import type { TerrainSet } from '../sheet';
import type { Tile } from './stamp';
import { TerrainJoin } from './terrain-join';
import { TerrainMatch } from './terrain-match';
import { Sites, type Site } from './terrain-sites';
import { TerrainTiles, type Option } from './terrain-tiles';
import { weightedPick } from './weighted';

export interface TerrainMap {
  readonly layout: GridLayout;
  /** The lasting address of the first cell. */
  readonly origin?: Cell;
  get(cell: Cell): Tile | null;
}

export type TileChange = readonly [cell: Cell, tile: Tile | null];

function solverFor(map: TerrainMap, set: TerrainSet): TerrainJoin | TerrainMatch {
  const [tiles, sites] = [TerrainTiles.of(set), new Sites(map.layout, set)];
  const tileAt = (cell: Cell): Tile | null => map.get(cell);
  return tiles.hasCentres
    ? new TerrainJoin(tileAt, tiles, sites, map.layout)
    : new TerrainMatch(tileAt, tiles, sites);
}

/**
 * What changes when whole cells become a terrain: its number in the set from 1, or 0 for none. `sites` narrows the
 * stroke to some of their sides and corners, in a set without centres.
 */
export function solveTerrain(
  map: TerrainMap,
  set: TerrainSet,
  terrain: number,
  cells: readonly Cell[],
  sites?: readonly Site[],
): TileChange[] {
  const solver = solverFor(map, set);
  const { places } = TerrainTiles.of(set);
  const inside = cells.filter(
    ([column, row]) => column >= 0 && row >= 0 && column < map.layout.columns && row < map.layout.rows,
  );
  const patterns =
    solver instanceof TerrainJoin
      ? solver.paint(terrain, inside)
      : solver.paint(
          terrain,
          sites ?? inside.flatMap((cell) => places.map((place): Site => [cell, place])),
          inside,
        );
  const erased = terrain === 0 && solver instanceof TerrainJoin ? inside.filter((cell) => map.get(cell)) : [];
  return [
    ...erased.map((cell): TileChange => [cell, null]),
    ...patterns.map(([cell, option]): TileChange => [cell, tileOf(option, cell, map.origin)]),
  ];
}

function tileOf({ uses }: Option, [column, row]: Cell, [left, top]: Cell = [0, 0]): Tile | null {
  const use = weightedPick(uses, column + left, row + top) ?? uses.at(0);
  return use ? { frame: use.frame, flips: use.flips } : null;
}

/** Those of `cells` that hold a tile of the set which does not fit its neighbours. */
export function terrainMisfits(map: TerrainMap, set: TerrainSet, cells: Iterable<Cell>): Cell[] {
  const solver = solverFor(map, set);
  return [...cells].filter((cell) => solver.isMisfit(cell));
}

/** The frames that show a terrain anywhere, the one that best stands for it first. */
export function terrainFrames(set: TerrainSet, terrain: number): string[] {
  const { options, centre, hasCentres, places } = TerrainTiles.of(set);
  const share = ({ pattern }: Option): number => places.filter((place) => pattern[place] === terrain).length;
  const own = options.filter((option) =>
    hasCentres ? option.pattern[centre] === terrain : share(option) > 0,
  );
  // A lone tile shows a terrain with centres whole, as a full one does any other.
  own.sort((a, b) => (share(b) - share(a)) * (hasCentres ? -1 : 1));
  const heaviest = ({ uses }: Option): string[] =>
    uses.toSorted((a, b) => b.weight - a.weight).map(({ frame }) => frame);
  return [...new Set(own.flatMap(heaviest))];
}
