import { defineComponent } from '../definition';
import { f } from '../schema';

export const oneWay = defineComponent({
  type: 'sindri.physics2d.one_way',
  label: 'One-way',
  category: 'Physics',
  icon: 'collider',
  order: 203,
  doc: "The entity's colliders and solid tiles stop only what comes from one side.",
  schema: f.object({
    normal: f.vector(2, {
      default: [0, 1],
      doc: 'Points to the side that is solid. It turns with the entity.',
    }),
    angle: f.float({
      default: Math.PI / 4,
      min: 0,
      control: 'angle',
      doc: 'How far from that side a touch still holds.',
    }),
  }),
});
