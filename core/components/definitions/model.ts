import { defineComponent } from '../definition';
import { f } from '../schema';
import { layer } from './common';

export const model = defineComponent({
  type: 'sindri.model',
  label: 'Model',
  category: 'Drawing',
  icon: 'box',
  order: 130,
  doc: 'A 3D model from a GLB file.',
  ignored: true,
  schema: f.object({
    asset: f.asset('model', { required: true }),
    layer,
  }),
});
