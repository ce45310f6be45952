import { isJsonArray, isJsonObject } from '../../json/value';
import { defineComponent } from '../definition';
import { readValue } from '../read';
import { f, type ValueOf } from '../schema';
import { layer, variantSeed } from './common';

const cell = f.object({
  position: f.vector(3, { required: true, int: true, axes: ['Col', 'Row', 'Lvl'] }),
  tile: f.text({ required: true, suggest: 'blocks' }),
  visual_override: f.optional(f.json({ advanced: true })),
});

export const tileVolume = defineComponent({
  type: 'sindri.tile_volume',
  label: 'Tile volume',
  category: 'Tiles and voxels',
  icon: 'boxes',
  order: 121,
  doc: "Blocks stacked on the entity's tile grid.",
  identity: { cells: { by: 'position' } },
  schema: f.object({
    tileset: f.asset('tileset', { required: true }),
    cells: f.list(cell),
    variant_seed: variantSeed,
    layer,
  }),
  check({ cells }) {
    const taken = new Set<string>();
    const index = cells.findIndex(({ position }) => taken.size === taken.add(position.join()).size);
    return index < 0 ? [] : [{ path: ['cells', index, 'position'], message: 'is taken by another cell' }];
  },
  /** A cell that is added to the list rises to the first free level, since two cannot share a position. */
  adjust(after, before, path) {
    const { cells } = after;
    if (path[0] !== 'cells' || !isJsonArray(cells) || !isJsonArray(before.cells)) return after;
    const added = cells.at(-1);
    if (cells.length !== before.cells.length + 1 || !isJsonObject(added)) return after;
    const positions = cells.map((item) => (readValue(cell, item) as ValueOf<typeof cell>).position);
    const [column, row, wanted] = positions.pop()!;
    const taken = new Set(positions.map(String));
    let level = wanted;
    while (taken.has(String([column, row, level]))) level++;
    return { ...after, cells: cells.with(-1, { ...added, position: [column, row, level] }) };
  },
});
