import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { BUILD_LIMITS } from '../../core/components/definitions/kiln-builder';
import { Machine } from './machine';
import type { FromWorker, ToWorker, WorkerSetup } from './messages';

const { cancelFlag, guest, answers } = workerData as WorkerSetup;
const port = parentPort!;
const send = (message: FromWorker): void => port.postMessage(message);

let current = Machine.create(BUILD_LIMITS.memory_mb.default, guest);
void current.then((machine) => machine.prepare());

function ask(question: string): string {
  Atomics.store(answers.flag, 0, 0);
  send({ type: 'asked', question });
  while (Atomics.load(answers.flag, 0) === 0) Atomics.wait(answers.flag, 0, 0);
  return receiveMessageOnPort(answers.port)!.message as string;
}

async function run(job: ToWorker): Promise<void> {
  if ((await current).memoryMb !== job.limits.memoryMb) current = Machine.create(job.limits.memoryMb, guest);
  const machine = await current;
  machine.prepare();
  send({ type: 'started' });
  const result = machine.run(job, () => Atomics.load(cancelFlag, 0) === 1, ask);
  send({ type: 'finished', result, spent: machine.spent });
  if (!machine.spent) machine.prepare();
}

port.on('message', (job: ToWorker) => void run(job));
