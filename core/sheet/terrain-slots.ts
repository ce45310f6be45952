/** The terrains that a sheet lists under `terrains`: one frame for each slot of a fixed layout. */
import type { TerrainSet } from './terrain-sets';
import type { Terrain } from './types';

interface SlotLayout {
  readonly kind: TerrainSet['kind'];
  readonly outside: TerrainSet['outside'];
  /** The bit of each place in a slot's mask, clockwise from the top. */
  readonly bits: readonly number[];
}

const SIDE_BITS = [1, 0, 2, 0, 4, 0, 8, 0];
const LAYOUTS = {
  edges: { kind: 'edge', outside: 'joined', bits: SIDE_BITS },
  corners: { kind: 'corner', outside: 'joined', bits: [0, 4, 0, 1, 0, 2, 0, 8] },
  blob: { kind: 'mixed', outside: 'joined', bits: [1, 2, 4, 8, 16, 32, 64, 128] },
  edge16: { kind: 'edge', outside: 0, bits: SIDE_BITS },
  blob47: { kind: 'mixed', outside: 0, bits: [1, 16, 2, 32, 4, 64, 8, 128] },
} satisfies Record<string, SlotLayout>;
export type SlotKind = keyof typeof LAYOUTS;

/** The engine refuses a sheet with any other. */
export const ENGINE_KINDS: readonly SlotKind[] = ['edges', 'corners', 'blob'];

export function isSlotKind(kind: string): kind is SlotKind {
  return Object.hasOwn(LAYOUTS, kind);
}

/** The mask of each slot, in ascending order. A corner counts only with both its sides, which leaves 47 of 256. */
export function slotMasks(slots: SlotKind): number[] {
  const { kind, bits } = LAYOUTS[slots];
  const occurs = (mask: number): boolean =>
    [1, 3, 5, 7].every(
      (place) => !(mask & bits[place]) || (mask & bits[place - 1] && mask & bits[(place + 1) % 8]),
    );
  const masks = Array.from({ length: kind === 'mixed' ? 256 : 16 }, (_, mask) => mask);
  return kind === 'mixed' ? masks.filter(occurs) : masks;
}

export function slotPatterns(slots: SlotKind): number[][] {
  const { kind, bits } = LAYOUTS[slots];
  return slotMasks(slots).map((mask) => [
    ...bits.map((bit) => (mask & bit ? 1 : 0)),
    kind === 'corner' ? 0 : 1,
  ]);
}

/** A terrain of a known kind, as a set. A slot named '' is not filled yet. */
export function readTerrain(
  { kind, sprites }: { kind: string; sprites: unknown },
  name = '',
): TerrainSet | undefined {
  if (!isSlotKind(kind) || !Array.isArray(sprites) || !sprites.every((each) => typeof each === 'string'))
    return undefined;
  // Slot 0 of `corners` is the plain ground, which makes it a second terrain.
  const names = kind === 'corners' ? [name, 'Ground'] : [name];
  const tiles = slotPatterns(kind).map((pattern, slot) => ({
    frame: sprites[slot] ?? '',
    pattern: kind === 'corners' ? pattern.map((at, place) => (place % 2 === 1 ? at || 2 : 0)) : pattern,
  }));
  return {
    name,
    kind: LAYOUTS[kind].kind,
    shape: 'square',
    terrains: names.map((each, index) => ({ name: each, color: terrainColor(index) })),
    outside: LAYOUTS[kind].outside,
    transforms: [],
    prefer_plain: true,
    tiles: tiles.filter(({ frame }) => frame !== ''),
  };
}

/** A set as the engine reads it, if its first terrain has a tile for every slot. */
export function slotTerrainOf(set: TerrainSet, frames: ReadonlyMap<string, unknown>): Terrain | undefined {
  const kind = ENGINE_KINDS.find((each) => LAYOUTS[each].kind === set.kind)!;
  if (set.shape !== 'square' || set.terrains.length > (kind === 'corners' ? 2 : 1)) return undefined;
  const counts = (place: number): boolean =>
    place === 8 ? kind !== 'corners' : LAYOUTS[kind].bits[place] > 0;
  const sprites = slotPatterns(kind).map(
    (wanted) =>
      set.tiles.find(
        ({ frame, pattern }) =>
          frames.has(frame) &&
          wanted.every((at, place) => !counts(place) || at === Number(pattern[place] === 1)),
      )?.frame,
  );
  return sprites.every((frame) => frame !== undefined) ? { kind, sprites } : undefined;
}

const COLORS = ['#4caf50', '#ff9800', '#2196f3', '#e91e63', '#ffeb3b', '#9c27b0', '#00bcd4', '#795548'];

export function terrainColor(index: number): string {
  return COLORS[index % COLORS.length];
}
