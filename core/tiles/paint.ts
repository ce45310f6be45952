import type { Transaction } from '../history';
import type { Vec3 } from '../math';
import type { Handle } from '../world';
import { blockBetween, blockCells, floodCells, lineCells } from './shapes';
import { stampTile, type Cell, type Stamp } from './stamp';
import { NEIGHBOURS, terrainFrame, type Terrain } from './terrain';
import { TileEditor } from './tile-editor';

export type Ink =
  | { readonly kind: 'stamp'; readonly stamp: Stamp }
  /** `terrain` is an index into the stroke's terrains. */
  | { readonly kind: 'terrain'; readonly terrain: number }
  | { readonly kind: 'erase' };

/** Points are in the world, since cells get new numbers whenever the map grows. */
export interface Stroke {
  readonly shape: 'path' | 'rectangle' | 'fill';
  /** Where the stroke began. A stamp repeats from there. */
  readonly origin: Vec3;
  /** A path's points. A rectangle reaches from the origin to the last. */
  readonly points: readonly Vec3[];
  readonly ink: Ink;
  /** The sheet's terrains, whose tiles join up again beside whatever is erased or painted as terrain. */
  readonly terrains: readonly Terrain[];
}

/** The top left cell of a stamp held at `cell`. */
export function stampCorner({ columns, rows }: Stamp, [column, row]: Cell): Cell {
  return [column - Math.floor((columns - 1) / 2), row - Math.floor((rows - 1) / 2)];
}

export function paint(tx: Transaction, handle: Handle, stroke: Stroke): void {
  const map = new TileEditor(tx, handle);
  const { ink, terrains } = stroke;
  const { corner, cells } = coverage(map, stroke);
  const frame =
    ink.kind === 'terrain' && terrains[ink.terrain] ? terrainFrame(terrains[ink.terrain], 0) : undefined;
  const plain = frame === undefined ? null : { frame, flips: 0 };
  const tileFor = ([column, row]: Cell): typeof plain =>
    ink.kind === 'stamp' ? stampTile(ink.stamp, [column - corner[0], row - corner[1]]) : plain;

  const inked = ink.kind === 'erase' ? cells.filter((cell) => map.contains(cell)) : cells.filter(tileFor);
  const [right, down] = map.grow(inked);
  const placed = inked.map(([column, row]): Cell => [column + right, row + down]);
  inked.forEach((cell, index) => map.set(placed[index], tileFor(cell)));
  if (ink.kind !== 'stamp' && terrains.length > 0) joinTerrains(map, placed, terrains);
  map.commit();
}

function coverage(
  map: TileEditor,
  { shape, origin, points, ink, terrains }: Stroke,
): { corner: Cell; cells: Cell[] } {
  const start = map.cellAt(origin);
  const path = points.map((point) => map.cellAt(point));
  if (shape === 'rectangle') {
    const block = blockBetween(start, path.at(-1) ?? start);
    return { corner: [block.column, block.row], cells: [...blockCells(block)] };
  }
  if (shape === 'fill') {
    // All the tiles of one terrain count as the same ground.
    const owners = ownersOf(terrains);
    const kindAt = (cell: Cell): unknown => {
      const frame = map.get(cell)?.frame;
      return frame === undefined ? undefined : (owners.get(frame) ?? frame);
    };
    const wanted = kindAt(start);
    return { corner: start, cells: [...floodCells(map.layout, start, (cell) => kindAt(cell) === wanted)] };
  }
  const line = path.flatMap((cell, index) => lineCells(path[index - 1] ?? cell, cell));
  if (ink.kind !== 'stamp') return { corner: start, cells: line };
  const { stamp } = ink;
  const under = (cell: Cell): Cell[] => {
    const [column, row] = stampCorner(stamp, cell);
    return [...blockCells({ column, row, columns: stamp.columns, rows: stamp.rows })];
  };
  return { corner: stampCorner(stamp, start), cells: line.flatMap(under) };
}

function ownersOf(terrains: readonly Terrain[]): Map<string, Terrain> {
  return new Map(terrains.flatMap((terrain) => terrain.sprites.map((frame) => [frame, terrain] as const)));
}

/** Gives each terrain tile at or beside `cells` the frame that fits its neighbours. */
function joinTerrains(map: TileEditor, cells: readonly Cell[], terrains: readonly Terrain[]): void {
  const owners = ownersOf(terrains);
  const terrainAt = (cell: Cell): Terrain | undefined => {
    const tile = map.get(cell);
    return tile ? owners.get(tile.frame) : undefined;
  };
  const around = ([column, row]: Cell): Cell[] =>
    NEIGHBOURS.map(([right, down]) => [column + right, row + down]);
  const done = new Set<number>();
  for (const centre of cells) {
    for (const cell of [centre, ...around(centre)]) {
      const index = cell[1] * map.layout.columns + cell[0];
      if (!map.contains(cell) || done.has(index)) continue;
      done.add(index);
      const terrain = terrainAt(cell);
      if (!terrain) continue;
      const joined = around(cell).reduce(
        (mask, other, bit) => mask | (terrainAt(other) === terrain ? 1 << bit : 0),
        0,
      );
      map.set(cell, { frame: terrainFrame(terrain, joined)!, flips: 0 });
    }
  }
}
