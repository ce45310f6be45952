import { defineComponent } from '../definition';
import { f } from '../schema';
import { projection } from './common';

const projected = { field: 'space', is: ['projected'] };

export const tileGrid = defineComponent({
  type: 'sindri.tile_grid',
  label: 'Tile grid',
  category: 'Tiles and voxels',
  icon: 'grid',
  order: 122,
  doc: 'The cells that a tile volume fills and that grid placements sit on.',
  schema: f.object({
    columns: f.int({ required: true, initial: 8, min: 0 }),
    rows: f.int({ required: true, initial: 8, min: 0 }),
    cell_size: f.vector(2, { default: [1, 1], above: 0, axes: ['W', 'H'] }),
    space: f.choice(['projected', 'solid'], { doc: 'Flat art laid out on the screen, or real boxes.' }),
    projection: { ...projection, when: projected },
    level_step: f.vector(2, { default: [0, 0.5], when: projected, doc: 'How far each level up is shifted.' }),
    depth_step: f.float({ step: 0.01, when: projected, doc: 'Z gained by each step towards the viewer.' }),
    cell_height: f.optional(
      f.float({ above: 0, doc: 'The height of a box. The width of a cell, unless set.' }),
    ),
  }),
});
