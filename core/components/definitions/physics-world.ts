import { defineComponent } from '../definition';
import { f } from '../schema';

export const physicsWorld = defineComponent({
  type: 'sindri.physics2d.world',
  label: 'Physics world',
  category: 'Physics',
  icon: 'atom',
  order: 210,
  doc: 'Gravity and the names of the collision layers, for the whole scene.',
  schema: f.object({
    gravity: f.vector(2, { default: [0, -9.81] }),
    layers: f.list(f.text(), { doc: 'A name for each bit of a collision mask, from the lowest.' }),
  }),
});
