import { defineComponent } from '../definition';
import { f } from '../schema';

export const decayScript = defineComponent({
  type: 'sindri.script',
  label: 'Decay script',
  category: 'Logic',
  icon: 'code',
  order: 300,
  doc: 'A script for the Sindri engine. Kiln keeps it but does not run it.',
  ignored: true,
  schema: f.object({
    source: f.asset('any', { required: true }),
    script: f.text({ required: true, doc: 'A name that the source declares.' }),
    properties: f.map(f.json()),
    enabled: f.boolean({ default: true }),
  }),
});
