import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnTilemap = defineComponent({
  type: 'kiln.tilemap',
  label: 'Tile flips and solids',
  category: 'Tiles and voxels',
  doc: "Which of the tilemap's tiles are turned, and which collide.",
  schema: f.object({
    solid: f.list(f.text({ suggest: 'frames' }), { doc: 'The frames that collide.' }),
    flips: f.list(f.int({ min: 0, max: 7 }), {
      bulk: true,
      doc: 'For each palette entry, the sum of 1 (horizontal), 2 (vertical) and 4 (diagonal).',
    }),
  }),
});
