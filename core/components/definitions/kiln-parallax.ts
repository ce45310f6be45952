import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnParallax = defineComponent({
  type: 'kiln.parallax',
  label: 'Parallax',
  category: 'Drawing',
  icon: 'layers',
  order: 230,
  doc: 'Makes the entity and its descendants scroll at another rate than the world.',
  schema: f.object({
    factor: f.vector(2, {
      default: [1, 1],
      initial: [0.5, 0.5],
      step: 0.05,
      doc: '1 moves with the world, and 0 stays with the camera.',
    }),
  }),
});
