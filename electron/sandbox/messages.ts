import type { MessagePort } from 'node:worker_threads';
import type { SandboxJob, SandboxResult } from '../../core/build/sandbox';

/** The slots of the memory that both threads share, since a busy worker reads no messages. */
export const GAUGE = {
  /** Set to 1 to stop the run in progress. */
  cancel: 0,
  /** How much of its work limit that run has used. */
  permille: 1,
} as const;

export interface WorkerSetup {
  readonly gauge: Int32Array;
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
