import { defineComponent } from '../definition';
import { f } from '../schema';

const stagger = f.object(
  {
    axis: f.choice(['y', 'x'], { doc: 'Y shifts every second row, and X every second column.' }),
    index: f.choice(['odd', 'even'], { doc: 'Which of them are shifted.' }),
    side: f.float({ min: 0, step: 0.05, doc: "The length of a hexagon's straight sides. 0 gives diamonds." }),
  },
  { advanced: true, doc: 'Lays the cells out as staggered diamonds or hexagons, whatever the projection.' },
);

const step = f.object({
  frame: f.text({ required: true, suggest: 'frames' }),
  seconds: f.float({ default: 0.1, min: 0, step: 0.01, unit: 's' }),
});

export const kilnTilemap = defineComponent({
  type: 'kiln.tilemap',
  label: 'Tile options',
  category: 'Tiles and voxels',
  icon: 'grid',
  order: 31,
  doc: "Which of the tilemap's tiles collide, turn or animate, and how they lie in their cells.",
  identity: { solid: 'itself' },
  schema: f.object({
    solid: f.list(f.text({ suggest: 'frames' }), { doc: 'The frames that collide.' }),
    flips: f.list(f.int({ min: 0, max: 23 }), {
      bulk: true,
      doc: 'For each palette entry, the sum of 1 (horizontal), 2 (vertical), 4 (diagonal), and 8 or 16 (turned by 60° or 120°).',
    }),
    origin: f.vector(2, {
      int: true,
      advanced: true,
      axes: ['Col', 'Row'],
      doc: 'The column and row of the first cell. It moves as the map grows, so that edits of a cell keep their place.',
    }),
    stagger: f.nullable(stagger),
    skew: f.optional(
      f.vector(2, {
        step: 0.05,
        advanced: true,
        doc: 'Makes the grid oblique: the cells by which each row is shifted right, and each column down.',
      }),
    ),
    art_size: f.optional(
      f.vector(2, {
        above: 0,
        axes: ['W', 'H'],
        advanced: true,
        doc: "The size of a tile's art, if it is not its cell's.",
      }),
    ),
    art_offset: f.vector(2, {
      step: 0.05,
      advanced: true,
      doc: "From the cell's bottom left corner to the art's.",
    }),
    animations: f.map(f.list(step), {
      suggest: 'frames',
      advanced: true,
      doc: 'By palette name, the frames that such a tile shows in turn.',
    }),
  }),
});
