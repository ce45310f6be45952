/** A process of its own for one errand, so that no parser keeps the editor waiting, and Cancel can end it at once. */
import { toProblem } from '../../core/base/problem';
import type { Steps } from '../../core/base/steps';
import { ERRANDS, type FromErrand, type ToErrand } from './table';

const REPORT_MS = 50;

function run({ name, order }: ToErrand): FromErrand {
  try {
    const steps: Steps<unknown> = ERRANDS[name](order as never);
    for (let reported = 0; ;) {
      const step = steps.next();
      if (step.done) return { ok: true, value: step.value };
      if (step.value === undefined || Date.now() - reported < REPORT_MS) continue;
      reported = Date.now();
      process.send!(step.value);
    }
  } catch (error) {
    return { ok: false, problem: toProblem(error) };
  }
}

// Where the editor has gone, there is nobody to tell.
process.on('error', () => undefined);
process.once('message', (message: ToErrand) => process.send!(run(message), () => process.exit()));
