import { defineComponent } from '../definition';
import { f } from '../schema';

export const camera = defineComponent({
  type: 'sindri.camera',
  label: 'Camera',
  category: 'Camera and light',
  icon: 'video',
  order: 100,
  doc: 'What the player sees. It looks along its own −Z.',
  schema: f.union(
    'projection',
    {
      perspective: {
        vertical_fov_degrees: f.float({
          label: 'Field of view',
          required: true,
          initial: 60,
          above: 0,
          max: 179,
          step: 1,
          unit: '°',
          doc: 'From the top of the view to the bottom.',
        }),
      },
      orthographic: {
        vertical_size: f.float({
          required: true,
          initial: 6,
          above: 0,
          doc: 'How many world units the view spans.',
        }),
        fit: f.choice(['height', 'shorter'], { doc: 'Which side of the view the size spans.' }),
      },
    },
    {
      near: f.float({ required: true, initial: 0.1, doc: 'Nothing closer is drawn.' }),
      far: f.float({ required: true, initial: 100, step: 1, doc: 'Nothing further is drawn.' }),
    },
  ),
  check: ({ near, far }) => (near < far ? [] : [{ path: ['far'], message: 'must be beyond near' }]),
});
