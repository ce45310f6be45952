import { median, timed, check, type Figures } from '../figures';
import { loadQuickJs } from '../../electron/sandbox/machine';

const [WARM_UP, ROUNDS] = [10, 15];

/** The records of `builderText`, each made and turned into JSON, in a QuickJS with no limits and nothing of Kiln's. */
export function bareLoopText(count: number): string {
  return `(() => {
    const lift = () => 0.001 * 2111;
    const records = [];
    for (let i = 0; i < ${count}; i++) {
      records.push(JSON.stringify(["s" + i, {
        position: [i % 100, Math.floor(i / 100) + lift(), 0],
        components: { "sindri.sprite": { texture: "a.png" } },
      }]));
    }
    return "[" + records.join(",") + "]";
  })()`;
}

export async function bareLoop(count: number): Promise<Figures> {
  const context = (await loadQuickJs()).newContext();
  const times: number[] = [];
  let text = '';
  while (times.length < WARM_UP + ROUNDS) {
    const run = (): string => context.unwrapResult(context.evalCode(bareLoopText(count))).consume((value) => context.getString(value));
    times.push(await timed(() => (text = run())));
  }
  check((JSON.parse(text) as unknown[]).length === count, 'the loop made every record');
  return { loop: median(times.slice(WARM_UP)) };
}
