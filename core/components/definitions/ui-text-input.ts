import { defineComponent } from '../definition';
import { f } from '../schema';
import { focusable } from './common';

export const uiTextInput = defineComponent({
  type: 'sindri.ui.text_input',
  label: 'UI text input',
  category: 'UI',
  icon: 'text',
  order: 151,
  doc: 'A line of text that the player types.',
  schema: f.object(
    {
      ...focusable,
      value: f.text(),
      placeholder: f.text(),
      max_length: f.int({ lenient: true, default: 128, min: 0 }),
    },
    { explicit: true },
  ),
});
