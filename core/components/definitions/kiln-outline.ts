import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer } from './common';

export const kilnOutline = defineComponent({
  type: 'kiln.outline',
  label: 'Outline',
  category: 'Drawing',
  icon: 'outline',
  order: 140,
  doc: 'Marks an area, a path or a point for the game to use. It shows only while editing.',
  schema: f.object({
    shape: f.choice(['rect', 'ellipse', 'polygon', 'path', 'point'], {
      doc: 'A rectangle or an ellipse is one unit across, and is sized by the scale.',
    }),
    points: f.list(f.vector(2), { when: { field: 'shape', is: ['polygon', 'path'] } }),
    color: f.color({ default: [0.63, 0.63, 0.64, 1] }),
    line_width: f.float({ default: 0.125, min: 0, step: 0.01, doc: 'In world units, whatever the scale.' }),
    in_play: f.boolean({ doc: 'Shows it in the game too.' }),
    layer,
  }),
});
