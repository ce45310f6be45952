import type { Cell } from './stamp';

export const TERRAIN_KINDS = ['edge16', 'blob47'] as const;
export type TerrainKind = (typeof TERRAIN_KINDS)[number];

/** Frames that join up by themselves. `sprites` follows `slotMasks(kind)`; '' is a slot not filled yet. */
export interface Terrain {
  readonly kind: TerrainKind;
  readonly sprites: readonly string[];
}

/** One bit each, from the lowest: north, east, south, west, then north-east and the other corners clockwise. */
export const NEIGHBOURS: readonly Cell[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
  [1, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
];

const SIDES = 0b1111;

/** A corner counts only between two joined sides, which is what leaves 47 of the 256 cases. */
export function reduceMask(kind: TerrainKind, mask: number): number {
  const sides = mask & SIDES;
  if (kind === 'edge16') return sides;
  const cornersAllowed = sides & ((sides >> 1) | (sides << 3));
  return sides | (mask & (cornersAllowed << 4));
}

const SLOT_MASKS = new Map(
  TERRAIN_KINDS.map((kind) => [
    kind,
    Array.from({ length: 256 }, (_, mask) => mask).filter((mask) => reduceMask(kind, mask) === mask),
  ]),
);

/** The neighbours that each slot joins, in ascending order. */
export function slotMasks(kind: TerrainKind): readonly number[] {
  return SLOT_MASKS.get(kind)!;
}

/** The frame for a cell with these joined neighbours. An unfinished set gives its nearest, by sides first. */
export function terrainFrame({ kind, sprites }: Terrain, neighbours: number): string | undefined {
  const masks = slotMasks(kind);
  const wanted = reduceMask(kind, neighbours);
  const exact = sprites[masks.indexOf(wanted)];
  if (exact) return exact;
  const distance = (slot: number): number => {
    const differing = masks[slot] ^ wanted;
    return 5 * countBits(differing & SIDES) + countBits(differing >> 4);
  };
  const filled = masks.map((_, slot) => slot).filter((slot) => sprites[slot]);
  return sprites[filled.sort((a, b) => distance(a) - distance(b))[0]];
}

/** A sheet's terrain, if it is of a kind that Kiln paints. */
export function readTerrain({ kind, sprites }: { kind: string; sprites: unknown }): Terrain | undefined {
  const known = TERRAIN_KINDS.find((other) => other === kind);
  const isNames = Array.isArray(sprites) && sprites.every((name) => typeof name === 'string');
  return known && isNames ? { kind: known, sprites } : undefined;
}

function countBits(bits: number): number {
  return bits === 0 ? 0 : (bits & 1) + countBits(bits >> 1);
}
