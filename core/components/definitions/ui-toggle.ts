import { defineComponent } from '../definition';
import { f } from '../schema';
import { focusable } from './common';

export const uiToggle = defineComponent({
  type: 'sindri.ui.toggle',
  label: 'UI toggle',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'A check box, or one of a group of radio buttons.',
  schema: f.object(
    {
      ...focusable,
      checked: f.boolean(),
      group: f.text({ doc: 'Only one toggle of a group is checked at a time.' }),
    },
    { explicit: true },
  ),
});
