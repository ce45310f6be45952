import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer, texture, tint } from './common';

export const burst = defineComponent({
  type: 'sindri.effect.burst',
  label: 'Particle burst',
  category: 'Drawing',
  icon: 'sparkles',
  order: 170,
  doc: 'A puff of particles that fly outwards once.',
  schema: f.object({
    texture,
    count: f.int({ default: 12, min: 0 }),
    speed: f.float({ default: 4 }),
    spread: f.float({ default: 0.5, min: 0, step: 0.05, doc: 'How much the speeds vary, as a fraction.' }),
    lifetime: f.float({ default: 0.5, min: 0, step: 0.05, unit: 's' }),
    size: f.float({ default: 0.1, min: 0, step: 0.01 }),
    tint,
    fade: f.boolean({ default: true, doc: 'Particles fade out as they age.' }),
    drag: f.fraction({
      default: 0.25,
      doc: 'The share of its speed that a particle still has after a second.',
    }),
    layer,
  }),
});
