import { defineComponent } from '../definition';
import { f } from '../schema';
import { CLEAR } from './common';

export const kilnRoom = defineComponent({
  type: 'kiln.room',
  label: 'Room',
  category: 'Drawing',
  icon: 'room',
  order: 5,
  unlisted: true,
  doc: "The scene's bounds and background. The other components of this entity are the room's fields.",
  schema: f.object({
    origin: f.vector(2, { doc: 'The bottom left corner, in world units.' }),
    size: f.vector(2, { required: true, initial: [20, 12], above: 0, axes: ['W', 'H'] }),
    color: f.color({ label: 'Background', default: CLEAR }),
    image: f.asset('texture', { doc: 'Drawn over the colour, behind everything else.' }),
    fit: f.choice(['cover', 'contain', 'stretch'], { doc: 'How the image fills the bounds.' }),
  }),
});
