import { defineComponent } from '../definition';
import { f } from '../schema';
import { friction, layers, restitution } from './collider';

export const tilemapCollider = defineComponent({
  type: 'sindri.physics2d.tilemap_collider',
  label: 'Tilemap collider',
  category: 'Physics',
  icon: 'collider',
  order: 202,
  doc: 'Makes every painted cell of the tilemap beside it solid.',
  identity: { passable: 'itself' },
  schema: f.object({
    passable: f.list(f.text({ suggest: 'frames' }), { doc: 'The frames that do not collide.' }),
    friction,
    restitution,
    layers,
  }),
});
