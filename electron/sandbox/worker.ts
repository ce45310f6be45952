import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { BUILD_LIMITS } from '../../core/components/definitions/kiln-builder';
import { loadKernels } from './kernels';
import { Machine } from './machine';
import type { FromWorker, ToWorker, WorkerSetup } from './messages';
import { WorkMeter } from './meter';

// QuickJS asks this thread for the time and the zone. Builders get one moment, in UTC, wherever they run.
const STILL_TIME = Date.UTC(2000, 0, 1);
Date.now = () => STILL_TIME;
Date.prototype.getTimezoneOffset = () => 0;

const { gauge, guest, answers } = workerData as WorkerSetup;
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
  await loadKernels(job);
  machine.prepare();
  send({ type: 'started' });
  const result = machine.run(job, new WorkMeter(job.limits, gauge), ask);
  send({ type: 'finished', result, spent: machine.spent });
  if (!machine.spent) machine.prepare();
}

port.on('message', (job: ToWorker) => void run(job));
