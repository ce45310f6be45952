import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnScript = defineComponent({
  type: 'kiln.script',
  label: 'Script',
  category: 'Logic',
  icon: 'code',
  order: 300,
  doc: 'Gameplay code in TypeScript, which runs on Play.',
  schema: f.object({
    source: f.asset('script', { required: true }),
    enabled: f.boolean({ default: true }),
    properties: f.map(f.json(), { doc: 'Values that the script reads.' }),
  }),
});
