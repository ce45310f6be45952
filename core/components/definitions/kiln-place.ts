import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnPlace = defineComponent({
  type: 'kiln.place',
  label: 'Place on the map',
  category: 'Logic',
  icon: 'room',
  order: 6,
  unlisted: true,
  doc: 'Puts a scene on a world map.',
  schema: f.object({
    scene: f.asset('scene', { required: true }),
    position: f.vector(2, { doc: "Where the scene's origin lies on the map." }),
    depth: f.int({ doc: 'Its floor. Higher ones lie above, and only rooms of one depth can overlap.' }),
  }),
});
