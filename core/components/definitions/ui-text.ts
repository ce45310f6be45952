import { defineComponent } from '../definition';
import { f } from '../schema';
import { anchor, BLACK, layer } from './common';

export const uiText = defineComponent({
  type: 'sindri.ui.text',
  label: 'UI text',
  category: 'UI',
  icon: 'text',
  order: 150,
  doc: 'Text on the screen.',
  schema: f.object({
    text: f.text({
      required: true,
      initial: 'Text',
      multiline: true,
      doc: 'Each `{}` shows the next of the values.',
    }),
    font: f.asset('font', { required: true, initial: 'builtin:sans' }),
    font_size: f.float({ default: 0.0667, above: 0, step: 0.005 }),
    line_height: f.float({ default: 0.0833, min: 0, step: 0.005 }),
    color: f.color(),
    anchor,
    layer,
    bold: f.boolean(),
    italic: f.boolean(),
    values: f.list(f.float({ step: 1 })),
    bounds: f.vector(2, { min: 0, step: 0.05, axes: ['W', 'H'], advanced: true, doc: '0 sets no limit.' }),
    wrap: f.choice(['none', 'word', 'glyph'], { advanced: true }),
    line_align: f.choice(['follow', 'left', 'center', 'right', 'justify'], {
      advanced: true,
      doc: 'Follow takes its side from the anchor.',
    }),
    letter_spacing: f.float({ step: 0.005, advanced: true }),
    rich: f.boolean({ advanced: true }),
    case: f.choice(['as_written', 'upper', 'lower'], { advanced: true }),
    visible: f.float({
      default: -1,
      step: 1,
      advanced: true,
      doc: 'How many glyphs show. −1 shows them all.',
    }),
    outline: f.object(
      { width: f.float({ min: 0, step: 0.002 }), color: f.color({ default: BLACK }) },
      { advanced: true },
    ),
    shadow: f.object(
      {
        offset: f.vector(2, { step: 0.002 }),
        color: f.color({ default: BLACK }),
        softness: f.float({ min: 0, step: 0.002 }),
      },
      { advanced: true },
    ),
    auto_size: f.object(
      { enabled: f.boolean(), min: f.float({ default: 0.02, min: 0, step: 0.005 }) },
      { advanced: true, doc: 'Shrinks the text to fit its bounds.' },
    ),
  }),
});
