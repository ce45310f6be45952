import { defineComponent } from '../definition';
import { f } from '../schema';

const spot = { field: 'kind', is: ['spot'] };

export const light = defineComponent({
  type: 'sindri.light',
  label: 'Light',
  category: 'Camera and light',
  icon: 'sun',
  order: 110,
  doc: 'Lights what is near it, or everything, along its own −Z. Only the first directional light counts.',
  schema: f.object(
    {
      kind: f.choice(['directional', 'point', 'spot'], { initial: 'directional' }),
      color: f.rgb({ default: [1, 0.95, 0.86] }),
      intensity: f.float({ default: 1, min: 0, step: 0.05 }),
      range: f.float({
        default: 8,
        min: 0,
        when: { field: 'kind', is: ['point', 'spot'] },
        doc: 'Where the light has faded to nothing.',
      }),
      inner_angle: f.float({
        default: Math.PI / 9,
        min: 0,
        control: 'angle',
        when: spot,
        doc: 'Half the angle of the fully lit cone.',
      }),
      outer_angle: f.float({
        default: Math.PI / 6,
        min: 0,
        control: 'angle',
        when: spot,
        doc: 'Half the angle of the whole cone.',
      }),
    },
    { closed: true },
  ),
  check(value) {
    // The slack admits a right angle that was rounded to a 32-bit float.
    if (value.outer_angle > Math.PI / 2 + 1e-6)
      return [{ path: ['outer_angle'], message: 'must be at most 90°' }];
    return value.inner_angle < value.outer_angle
      ? []
      : [{ path: ['inner_angle'], message: 'must be less than the outer angle' }];
  },
});
