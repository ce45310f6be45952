import { loadQuickJs } from '../../electron/sandbox/machine';
import { check, median, timed, type Figures } from '../figures';
import { LIFT, SPAWNED } from '../scenes';

const [WARM_UP, ROUNDS] = [8, 9];

/** The records of `builderText`, made and turned into JSON, in a QuickJS with no limits and nothing of Kiln's. */
export async function bareLoop(count: number): Promise<Figures> {
  const context = (await loadQuickJs()).newContext();
  const loop = (record: string, all: string): string => `(() => {
    ${LIFT}2111;
    const records = [];
    for (let i = 0; i < ${count}; i++) records.push(${record});
    return ${all};
  })()`;
  const timeOf = async (code: string): Promise<number> => {
    const times: number[] = [];
    let text = '';
    const run = (): string =>
      context.unwrapResult(context.evalCode(code)).consume(context.getString.bind(context));
    while (times.length < WARM_UP + ROUNDS) times.push(await timed(() => (text = run())));
    check((JSON.parse(text) as unknown[]).length === count, 'the loop made every record');
    return median(times.slice(WARM_UP));
  };
  const oneByOne = await timeOf(loop(`JSON.stringify([${SPAWNED}])`, '"[" + records.join() + "]"'));
  const together = await timeOf(loop(`[${SPAWNED}]`, 'JSON.stringify(records)'));
  return { loop: Math.min(oneByOne, together) };
}
