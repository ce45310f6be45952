import { defineComponent } from '../definition';
import { f } from '../schema';
import { shapeFields } from './common';

export const shape = defineComponent({
  type: 'sindri.shape',
  label: 'Shape',
  category: 'Drawing',
  icon: 'shapes',
  order: 20,
  doc: 'A rectangle, ellipse, polygon or grid, sized by the scale.',
  schema: f.object(shapeFields),
});
