import { defineComponent } from '../definition';
import { f } from '../schema';

export const gridPlacement = defineComponent({
  type: 'sindri.grid.placement',
  label: 'Grid placement',
  category: 'Tiles and voxels',
  icon: 'pin',
  order: 220,
  doc: 'Puts the entity on a cell of a tile grid.',
  schema: f.object({
    grid: f.entity({ required: true, doc: 'The entity that has the grid.' }),
    cell: f.nullable(
      f.vector(2, {
        int: true,
        axes: ['Col', 'Row'],
        doc: 'Without a cell, the grid decides only the depth.',
      }),
    ),
    offset: f.vector(2, { step: 0.05, doc: 'From the centre of the cell, in cells.' }),
    footprint: f.list(f.vector(2, { int: true, axes: ['Col', 'Row'] }), {
      default: [[0, 0]],
      initial: [[0, 0]],
      doc: 'The cells it covers, counted from its own.',
    }),
  }),
});
