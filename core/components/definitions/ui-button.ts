import { defineComponent } from '../definition';
import { f } from '../schema';
import { focusable } from './common';

export const uiButton = defineComponent({
  type: 'sindri.ui.button',
  label: 'UI button',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'Makes a UI element pressable.',
  schema: f.object(focusable, { explicit: true }),
});
