import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnSortY = defineComponent({
  type: 'kiln.sort_y',
  label: 'Sort by Y',
  category: 'Drawing',
  icon: 'layers',
  order: 231,
  doc: 'Within a layer, draws the lower of its descendants in front, and tilemaps row by row among them.',
  schema: f.object({
    point: f.choice(['bottom', 'position'], {
      doc: "Sorts by the bottom of each picture, or by its entity's position.",
    }),
  }),
});
