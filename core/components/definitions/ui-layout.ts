import { defineComponent } from '../definition';
import { f } from '../schema';
import { fitContent } from './common';

export const uiLayout = defineComponent({
  type: 'sindri.ui.layout',
  label: 'UI layout',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'Lines up its children in a column or a row.',
  schema: f.object(
    {
      direction: f.choice(['column', 'row']),
      spacing: f.float({ default: 0.25, step: 0.01 }),
      justify: f.choice(['center', 'start', 'end', 'space_between', 'space_around', 'space_evenly'], {
        doc: 'Along the direction.',
      }),
      align: f.choice(['center', 'start', 'end', 'stretch'], { doc: 'Across the direction.' }),
      wrap: f.boolean(),
      fit_content: fitContent,
    },
    { explicit: true },
  ),
});
