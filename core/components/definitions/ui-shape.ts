import { defineComponent } from '../definition';
import { f } from '../schema';
import { anchor, CLEAR, shapeFields } from './common';

export const uiShape = defineComponent({
  type: 'sindri.ui.shape',
  label: 'UI shape',
  category: 'UI',
  icon: 'window',
  order: 160,
  doc: 'A panel, ring or other shape on the screen.',
  schema: f.object({
    ...shapeFields,
    stroke_width: { ...shapeFields.stroke_width, initial: 0.04 },
    anchor,
    shadow: f.object(
      {
        color: f.color({ default: CLEAR }),
        offset: f.vector(2, { step: 0.005 }),
        blur: f.float({ min: 0, step: 0.005 }),
        spread: f.float({ step: 0.005 }),
      },
      { advanced: true },
    ),
  }),
});
