import { defineComponent } from '../definition';
import { f } from '../schema';

export const hingeJoint = defineComponent({
  type: 'sindri.physics2d.hinge_joint',
  label: 'Hinge joint',
  category: 'Physics',
  icon: 'atom',
  order: 210,
  doc: 'Pins two bodies together in the Sindri engine. Kiln keeps its references but does not simulate it.',
  ignored: true,
  schema: f.object({
    first: f.nullable(f.entity()),
    second: f.nullable(f.entity()),
    first_anchor: f.vector(2),
    second_anchor: f.vector(2),
  }),
  unlisted: true,
});
