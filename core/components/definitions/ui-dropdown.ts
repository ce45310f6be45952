import { defineComponent } from '../definition';
import { f } from '../schema';
import { focusable } from './common';

export const uiDropdown = defineComponent({
  type: 'sindri.ui.dropdown',
  label: 'UI dropdown',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'A choice among the options below it.',
  schema: f.object(
    {
      ...focusable,
      selected: f.int({ lenient: true }),
      open: f.boolean(),
    },
    { explicit: true },
  ),
});
