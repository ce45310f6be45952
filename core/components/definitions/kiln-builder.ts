import { defineComponent } from '../definition';
import { f } from '../schema';

export const kilnBuilder = defineComponent({
  type: 'kiln.builder',
  label: 'Builder',
  category: 'Logic',
  doc: 'Runs a TypeScript file that makes entities below this one.',
  schema: f.object({
    source: f.asset('script', { required: true }),
    params: f.map(f.json()),
    seed: f.int({ control: 'seed', doc: 'Decides what `random` gives.' }),
  }),
});
