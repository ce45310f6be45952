import { defineComponent } from '../definition';
import { f } from '../schema';
import { widget } from './common';

export const uiScroll = defineComponent({
  type: 'sindri.ui.scroll',
  label: 'UI scroll area',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'Scrolls children that are taller than it is.',
  schema: f.object(
    {
      ...widget,
      content_height: f.float({ default: 2, min: 0 }),
      offset: f.float(),
    },
    { explicit: true },
  ),
});
