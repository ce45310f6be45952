import { defineComponent } from '../definition';
import { f } from '../schema';

export const cameraBehavior = defineComponent({
  type: 'sindri.camera.behavior',
  label: 'Camera behaviour',
  category: 'Camera and light',
  icon: 'video',
  order: 101,
  doc: 'Makes a camera follow an entity, stay inside bounds and shake.',
  schema: f.object({
    follow: f.nullable(
      f.object({
        target: f.entity({ required: true }),
        offset: f.vector(3),
        dead_zone: f.vector(2, {
          min: 0,
          axes: ['W', 'H'],
          doc: 'The box in which the target can move without moving the camera.',
        }),
        smoothing: f.float({ default: 8, min: 0, unit: '/s', doc: 'A higher value catches up sooner.' }),
        max_speed: f.float({ min: 0, doc: '0 sets no limit.' }),
      }),
    ),
    confine: f.nullable(
      f.object({
        min: f.vector(2, { required: true, initial: [-10, -10] }),
        max: f.vector(2, { required: true, initial: [10, 10] }),
        contain_view: f.boolean({ doc: 'Keep the whole view inside, and not only its centre.' }),
      }),
    ),
    shake: f.object(
      {
        trauma: f.float({ min: 0, step: 0.05, doc: 'How shaken the camera is now.' }),
        strength: f.float({ default: 0.12, step: 0.01 }),
        decay: f.float({ default: 2.8, unit: '/s' }),
        frequency: f.float({ default: 57, step: 1 }),
        phase: f.float(),
        offset: f.vector(2),
      },
      { advanced: true },
    ),
  }),
});
