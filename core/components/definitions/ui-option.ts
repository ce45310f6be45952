import { defineComponent } from '../definition';
import { f } from '../schema';
import { widget } from './common';

export const uiOption = defineComponent({
  type: 'sindri.ui.option',
  label: 'UI option',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'One entry of a dropdown.',
  schema: f.object(
    {
      ...widget,
      checked: f.boolean(),
    },
    { explicit: true },
  ),
});
