import { defineComponent } from '../definition';
import { f } from '../schema';

/** A build's limits, nested builders included: what applies unless a target says otherwise, and what it may say. */
export const BUILD_LIMITS = {
  seconds: { default: 1.5, min: 0.1, max: 600 },
  memory_mb: { default: 128, min: 32, max: 1024 },
  entities: { default: 50_000, min: 1, max: 1_000_000 },
} as const;

export const kilnBuilder = defineComponent({
  type: 'kiln.builder',
  label: 'Builder',
  category: 'Logic',
  icon: 'hammer',
  order: 0,
  doc: 'Runs a TypeScript file that makes entities below this one.',
  schema: f.object({
    source: f.asset('script', { required: true }),
    params: f.map(f.json(), { doc: 'Values for the params that the script declares.' }),
    seed: f.int({ control: 'seed', doc: 'Decides what `random`, `noise` and `scatter` give.' }),
    limits: f.object(
      {
        seconds: f.float({
          ...BUILD_LIMITS.seconds,
          step: 0.5,
          label: 'Time',
          unit: 's',
          doc: 'Counted in steps of work, 100 million to the second, so that it means the same on every machine.',
        }),
        memory_mb: f.int({ ...BUILD_LIMITS.memory_mb, step: 32, label: 'Memory', unit: 'MB' }),
        entities: f.int({ ...BUILD_LIMITS.entities, step: 1000 }),
      },
      { advanced: true, doc: 'A build that goes past one of these is stopped.' },
    ),
  }),
});
