import { defineComponent } from '../definition';
import { f } from '../schema';
import { focusable } from './common';

export const uiSlider = defineComponent({
  type: 'sindri.ui.slider',
  label: 'UI slider',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'A number that the player drags.',
  schema: f.object(
    {
      ...focusable,
      orientation: f.choice(['horizontal', 'vertical']),
      min: f.float(),
      max: f.float({ default: 1 }),
      step: f.float({ min: 0, doc: '0 moves smoothly.' }),
      value: f.float(),
    },
    { explicit: true },
  ),
});
