/** The ways in which artists commonly lay out a terrain's tiles. */
import { usesPlace, type TerrainSet, type TerrainTile } from './terrain-sets';
import { slotMasks, terrainColor } from './terrain-slots';

export interface TerrainLayout {
  readonly label: string;
  /** The kinds of set that it suits, the best first. */
  readonly kinds: readonly TerrainSet['kind'][];
  readonly columns: number;
  /** Row by row, the places that show the terrain: north 1, north-east 2, and so on clockwise. */
  readonly masks: readonly (number | null)[];
}

// prettier-ignore
export const TERRAIN_LAYOUTS = {
  block: { label: '3 × 3 block', kinds: ['edge', 'corner', 'mixed'], columns: 3, masks: [28, 124, 112, 31, 255, 241, 7, 199, 193] },
  inner: { label: '2 × 2 inner corners', kinds: ['corner', 'mixed'], columns: 2, masks: [247, 223, 253, 127] },
  sides: { label: '4 × 4 sides', kinds: ['edge', 'mixed'], columns: 4, masks: [
    16, 28, 124, 112,
    17, 31, 255, 241,
    1, 7, 199, 193,
    0, 4, 68, 64,
  ] },
  corners: { label: '4 × 4 corners', kinds: ['corner'], columns: 4, masks: [
    32, 10, 168, 40,
    136, 42, 170, 162,
    2, 130, 138, 160,
    0, 8, 34, 128,
  ] },
  wide: { label: '47 in 12 × 4', kinds: ['mixed'], columns: 12, masks: [
    16, 20, 84, 80, 213, 92, 116, 87, 28, 125, 124, 112,
    17, 21, 85, 81, 29, 127, 253, 113, 31, 119, null, 245,
    1, 5, 69, 65, 23, 223, 247, 209, 95, 255, 221, 241,
    0, 4, 68, 64, 117, 71, 197, 93, 7, 199, 215, 193,
  ] },
  packed: { label: '47 in 7 × 7', kinds: ['mixed'], columns: 7, masks: [
    0, 4, 92, 124, 116, 80, null,
    16, 20, 87, 223, 241, 21, 64,
    29, 117, 85, 71, 221, 125, 112,
    31, 253, 113, 28, 127, 247, 209,
    23, 199, 213, 95, 255, 245, 81,
    5, 84, 93, 119, 215, 193, 17,
    null, 1, 7, 197, 69, 68, 65,
  ] },
  ascending: { label: '47 in 8 × 6, ascending', kinds: ['mixed'], columns: 8, masks: slotMasks('blob') },
} as const satisfies Record<string, TerrainLayout>;

/** A mask of a layout as a pattern of a set, with `ground` wherever it does not show `terrain`. */
export function layoutPattern(
  set: Pick<TerrainSet, 'kind'>,
  mask: number,
  terrain: number,
  ground = 0,
): number[] {
  const shown = (place: number): number => (mask & (1 << place) ? terrain : ground);
  const places = Array.from({ length: 8 }, (_, place) => (usesPlace(set, place) ? shown(place) : 0));
  return [...places, set.kind === 'corner' ? 0 : terrain];
}

/** A set of one terrain, which has its name. */
export function newTerrainSet(
  name: string,
  kind: TerrainSet['kind'],
  tiles: readonly TerrainTile[] = [],
): TerrainSet {
  const terrains = [{ name, color: terrainColor(0) }];
  return { name, kind, shape: 'square', terrains, outside: 0, transforms: [], prefer_plain: true, tiles };
}
