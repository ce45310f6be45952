import type { SandboxJob, SandboxResult } from '../../core/build/sandbox';

export interface WorkerSetup {
  /** Set to 1 to stop the run in progress. A busy worker reads no messages, but it can poll this. */
  readonly cancelFlag: Int32Array;
  readonly guest: string;
}

export type ToWorker = SandboxJob;

export type FromWorker =
  | { readonly type: 'started' }
  /** `spent` says that the worker must not be used again. */
  | { readonly type: 'finished'; readonly result: SandboxResult; readonly spent: boolean };
