import { fork } from 'node:child_process';
import { KilnError } from '../../core/base/problem';
import { unwrap, type Outcome } from '../../core/protocol/wire';
import type { Errand } from '../../core/session/jobs';
import { appPath } from '../paths';
import type { AnswerOf, ErrandName, FromErrand, OrderOf, ToErrand } from './table';

/** One of `table.ts`, for `job.elsewhere`. */
export function errand<N extends ErrandName>(name: N, order: OrderOf<N>): Errand<AnswerOf<N>> {
  return (report) => {
    const child = fork(appPath('out/main/errand.js'), {
      env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
    });
    const outcome = new Promise<Outcome>((resolve, reject) => {
      child.on('message', (message: FromErrand) =>
        typeof message === 'number' ? report?.(message) : resolve(message),
      );
      child.on('error', reject);
      child.on('close', () =>
        reject(new KilnError('errand', 'The work ended early, perhaps for want of memory.')),
      );
    });
    child.send({ name, order } satisfies ToErrand);
    return { done: outcome.then(unwrap) as Promise<AnswerOf<N>>, stop: () => child.kill() };
  };
}
