import { ringAround, type Cell } from '../grid';
import type { Stroke } from './paint';
import { terrainFrame, type Terrain } from './terrain';
import type { TileEditor } from './tile-editor';

/** From the order of a mask's bits to that of `ringAround`. */
const RING_INDEX = [0, 2, 4, 6, 1, 3, 5, 7];

/** What a fill takes a frame for: all the tiles of one terrain are the same ground. */
export function groundOf(terrains: readonly Terrain[]): (frame: string) => unknown {
  const owners = ownersOf(terrains);
  return (frame) => owners.get(frame) ?? frame;
}

function ownersOf(terrains: readonly Terrain[]): Map<string, Terrain> {
  return new Map(terrains.flatMap((terrain) => terrain.sprites.map((frame) => [frame, terrain] as const)));
}

/** Paints or erases cells inside the map, and gives each terrain tile at or beside them the frame that fits. */
export function paintTerrain(map: TileEditor, cells: readonly Cell[], { ink, terrains }: Stroke): void {
  const frame =
    ink.kind === 'terrain' && terrains[ink.terrain] ? terrainFrame(terrains[ink.terrain], 0) : undefined;
  if (ink.kind === 'terrain' && frame === undefined) return;
  for (const cell of cells) map.set(cell, frame === undefined ? null : { frame, flips: 0 });

  const owners = ownersOf(terrains);
  const terrainAt = (cell: Cell): Terrain | undefined => {
    const tile = map.get(cell);
    return tile ? owners.get(tile.frame) : undefined;
  };
  const done = new Set<number>();
  for (const centre of cells) {
    for (const cell of [centre, ...ringAround(map.layout, centre)]) {
      const index = cell[1] * map.layout.columns + cell[0];
      if (!map.contains(cell) || done.has(index)) continue;
      done.add(index);
      const terrain = terrainAt(cell);
      if (!terrain) continue;
      const ring = ringAround(map.layout, cell);
      const joined = RING_INDEX.reduce(
        (mask, at, bit) => mask | (terrainAt(ring[at]) === terrain ? 1 << bit : 0),
        0,
      );
      map.set(cell, { frame: terrainFrame(terrain, joined)!, flips: 0 });
    }
  }
}
