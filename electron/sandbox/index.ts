import { existsSync } from 'node:fs';
import { MessageChannel, Worker, type MessagePort, type WorkerOptions } from 'node:worker_threads';
import {
  CLOCK_FACTOR,
  failureOf,
  type Progress,
  type Ask,
  type Cancellation,
  type Sandbox,
  type SandboxFailure,
  type SandboxJob,
  type SandboxResult,
} from '../../core/build/sandbox';
import { guestSource, workerSource } from './guest-source';
import { GAUGE, type FromWorker, type WorkerSetup } from './messages';

/** How long a run that was told to stop may go on, inside a built-in call, before its worker is killed. */
const GRACE_MS = 200;
const PROGRESS_MS = 250;
const BUNDLED_WORKER = ['./sandbox-worker.js', '../sandbox-worker.js'];

/** `workerFile` is the bundled `worker.ts`; without it, the worker is looked for beside this code. */
export function createSandbox(workerFile?: string | URL): Sandbox {
  return new WorkerSandbox((options) => {
    const here = import.meta.url;
    if (workerFile !== undefined) return new Worker(workerFile, options);
    if (!here.endsWith('.ts')) {
      const candidates = BUNDLED_WORKER.map((name) => new URL(name, here));
      return new Worker(candidates.find((url) => existsSync(url)) ?? candidates[0], options);
    }
    return new Worker(workerSource(), { ...options, eval: true, execArgv: [] });
  });
}

class WorkerSandbox implements Sandbox {
  private worker?: Worker;
  private queue: Promise<unknown> = Promise.resolve();
  private disposed = false;
  private readonly gauge = new Int32Array(new SharedArrayBuffer(8));
  private answers?: { readonly port: MessagePort; readonly flag: Int32Array };

  constructor(private readonly startWorker: (options: WorkerOptions) => Worker) {}

  run(...args: Parameters<Sandbox['run']>): Promise<SandboxResult> {
    const result = this.queue.then(() => this.execute(...args));
    this.queue = result.catch(() => undefined);
    return result;
  }

  warm(): void {
    if (this.worker || this.disposed) return;
    const { port1, port2 } = new MessageChannel();
    const flag = new Int32Array(new SharedArrayBuffer(4));
    this.answers = { port: port1, flag };
    const workerData: WorkerSetup = {
      gauge: this.gauge,
      guest: guestSource(),
      answers: { port: port2, flag },
    };
    const worker = this.startWorker({
      workerData,
      transferList: [port2],
      resourceLimits: { stackSizeMb: 64 },
    });
    const forget = (): void => {
      if (this.worker === worker) this.worker = undefined;
    };
    this.worker = worker.on('error', forget).on('exit', forget);
    worker.unref();
  }

  dispose(): void {
    this.disposed = true;
    this.kill();
  }

  private answer(text: string): void {
    const { port, flag } = this.answers!;
    port.postMessage(text);
    Atomics.store(flag, 0, 1);
    Atomics.notify(flag, 0);
  }

  private kill(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private execute(
    job: SandboxJob,
    cancellation?: Cancellation,
    ask?: Ask,
    onProgress?: (progress: Progress) => void,
  ): SandboxResult | Promise<SandboxResult> {
    if (cancellation?.cancelled || this.disposed) return stopped('cancelled');
    this.warm();
    const worker = this.worker!;
    return new Promise((resolve, reject) => {
      let deadline: NodeJS.Timeout | undefined;
      let ticker: NodeJS.Timeout | undefined;
      const release = (): void => {
        clearInterval(ticker);
        clearTimeout(deadline);
        if (cancellation) cancellation.onCancel = undefined;
        worker.off('message', onMessage).off('error', onError).off('exit', onExit).unref();
      };
      const finish = (result: SandboxResult, replaceWorker: boolean): void => {
        release();
        if (replaceWorker) this.kill();
        this.warm();
        resolve(result);
      };
      const killAfter = (ms: number, kind: SandboxFailure['kind']): void => {
        clearTimeout(deadline);
        deadline = setTimeout(() => {
          // If this thread was the busy one, the answer is waiting to be read: give it a turn first.
          deadline = setTimeout(() => finish(stopped(kind), true), 10);
        }, ms + GRACE_MS);
      };
      const onMessage = (message: FromWorker): void => {
        if (message.type === 'asked') return this.answer(ask?.(message.question) ?? '{}');
        if (message.type === 'finished') return finish(message.result, message.spent);
        killAfter(job.limits.seconds * CLOCK_FACTOR * 1000, 'time');
        const started = performance.now();
        const progress = (): Progress => ({
          seconds: (performance.now() - started) / 1000,
          share: this.gauge[GAUGE.permille] / 1000,
        });
        ticker = setInterval(() => onProgress?.(progress()), PROGRESS_MS);
        if (!cancellation) return;
        cancellation.onCancel = () => {
          Atomics.store(this.gauge, GAUGE.cancel, 1);
          killAfter(0, 'cancelled');
        };
        if (cancellation.cancelled) cancellation.onCancel();
      };
      const onError = (error: Error): void => {
        release();
        reject(new Error(`The builder sandbox stopped: ${error.message}`));
      };
      const onExit = (): void => finish(stopped('cancelled'), false);
      this.gauge.fill(0);
      worker.on('message', onMessage).on('error', onError).on('exit', onExit).ref();
      worker.postMessage(job);
    });
  }
}

function stopped(kind: SandboxFailure['kind']): SandboxResult {
  return { failure: failureOf(kind), logs: [], seconds: 0 };
}
