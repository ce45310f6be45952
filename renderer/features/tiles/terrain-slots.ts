// A terrain set of one terrain, as the terrain dialog shows it: one frame for each slot of a layout.
import { layoutPattern, slotMasks, TERRAIN_LAYOUTS, type TerrainSet } from '../../../core/sheet';

export const SLOT_LAYOUTS = {
  block: { label: '9 tiles: a block', kind: 'edge', masks: TERRAIN_LAYOUTS.block.masks },
  edge16: { label: '16 tiles: sides', kind: 'edge', masks: TERRAIN_LAYOUTS.sides.masks },
  blob47: {
    label: '47 tiles: sides and corners',
    kind: 'mixed',
    // In the order of a released blob47 terrain.
    masks: slotMasks('blob47').map((mask) =>
      [0, 2, 4, 6, 1, 3, 5, 7].reduce((all, place, bit) => all | (((mask >> bit) & 1) << place), 0),
    ),
  },
} as const;
export type SlotLayout = keyof typeof SLOT_LAYOUTS;

/** The frame in each slot, by its mask. */
export function slotsOf(set: TerrainSet, layout: SlotLayout): Map<number, string> {
  const frames = new Map(set.tiles.map(({ frame, pattern }) => [pattern.join(), frame]));
  return new Map(
    SLOT_LAYOUTS[layout].masks.flatMap((mask) => {
      const frame = frames.get(layoutPattern(set, mask, 1).join());
      return frame === undefined ? [] : [[mask, frame] as const];
    }),
  );
}

/** The layout that shows all of a set, if one does. */
export function layoutOf(set: TerrainSet): SlotLayout | undefined {
  if (set.terrains.length !== 1 || set.kind === 'corner' || set.shape !== 'square') return undefined;
  const layout = set.kind === 'edge' ? 'edge16' : 'blob47';
  return slotsOf(set, layout).size === set.tiles.length ? layout : undefined;
}
