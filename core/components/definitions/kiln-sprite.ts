import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnSprite = defineComponent({
  type: 'kiln.sprite',
  label: 'Pivot and flip',
  category: 'Drawing',
  icon: 'flip',
  order: 11,
  doc: "Moves the point on which the entity's sprite sits, and mirrors it.",
  schema: f.object({
    pivot: f.optional(
      f.vector(2, {
        step: 0.05,
        doc: "Fractions of the image from its top left. The sheet's anchor, unless set.",
      }),
    ),
    flip_x: f.boolean({ label: 'Flip X' }),
    flip_y: f.boolean({ label: 'Flip Y' }),
  }),
});
