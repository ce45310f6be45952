import { defineComponent } from '../definition';
import type { ObjectField } from '../field';
import { f } from '../schema';
import { uiText } from './ui-text';

export const worldText = defineComponent({
  type: 'sindri.text',
  label: 'Text',
  category: 'Drawing',
  icon: 'text',
  order: 140,
  doc: 'Text in the world. Its sizes are world units, multiplied by the scale.',
  schema: f.object({
    ...(uiText.schema as ObjectField).fields,
    font: f.asset('font', { initial: 'builtin:sans' }),
    font_size: f.float({ default: 0.5, above: 0, step: 0.05 }),
    line_height: f.float({ min: 0, step: 0.05, doc: '0 follows the font size.' }),
  }),
}) as unknown as typeof uiText;
