import type { MessagePort } from 'node:worker_threads';
import type { SandboxJob, SandboxResult } from '../../core/build/sandbox';

export interface WorkerSetup {
  /** Set to 1 to stop the run in progress. A busy worker reads no messages, but it can poll this. */
  readonly cancelFlag: Int32Array;
  readonly guest: string;
  /** The answer to a question comes by `port`, and `flag` is set to 1 once it is there. */
  readonly answers: { readonly port: MessagePort; readonly flag: Int32Array };
}

export type ToWorker = SandboxJob;

export type FromWorker =
  | { readonly type: 'started' }
  | { readonly type: 'asked'; readonly question: string }
  /** `spent` says that the worker must not be used again. */
  | { readonly type: 'finished'; readonly result: SandboxResult; readonly spent: boolean };
