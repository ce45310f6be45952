/**
 * Runs long work in turns, so that the editor answers meanwhile, and tells the window how far it has come.
 *
 * Work that only reads runs `beside` everything else, or `elsewhere`. Work that ends in a change runs `alone`: it plans in steps and
 * lands in its last, and the requests that come meanwhile wait and then take effect in order, as if it had been instant.
 * Only those that merely look are answered at once. If what it plans on changes all the same, on disk or by a build,
 * it starts again. So a job is cancelled by not going on, and work that fits one turn is an ordinary call.
 */
import { CANCELLED, KilnError } from '../base/problem';
import type { Steps } from '../base/steps';
import type { Renaming } from '../protocol/meanwhile';
import type { Gate } from '../protocol/router';
import type { PayloadOf } from '../protocol/table';

/** How long work may keep everything else waiting, and how it lets that through. */
export interface Pace {
  readonly turnMs: number;
  /** From this many entities up, an edit is worth a job, which begins by copying the World. */
  readonly longEdit: number;
  pause(): Promise<unknown>;
}

export const EDITOR_PACE: Pace = {
  turnMs: 25,
  longEdit: 10_000,
  pause: () => new Promise((resolve) => setTimeout(resolve)),
};

export const MAX_ATTEMPTS = 10;

export function unsettled(): KilnError {
  return new KilnError('unsettled', 'Nothing was changed, since the files that this needs keep changing.');
}

/** What a job does in another process: it says how far it is, and stops when asked to. */
export type Errand<T> = (report?: (fraction: number) => void) => { readonly done: Promise<T>; stop(): void };

export interface Job {
  beside<T>(steps: Steps<T>): Promise<T>;
  /** `basis` answers with another value once the plan may be out of date. */
  alone<T>(plan: () => Steps<T>, basis: () => unknown): Promise<T>;
  elsewhere<T>(errand: Errand<T>): Promise<T>;
  /** Ends a turn of work that awaits, and so cannot be steps. Throws once the job is cancelled. */
  pause(fraction: number): Promise<void>;
}

interface Task {
  cancelled: boolean;
  /** Ends at once what it is doing now. */
  stop?(): void;
  report(fraction: number | undefined): void;
}

export class Jobs implements Gate {
  private readonly shown = new Map<string, Task>();
  private readonly waiting: { readonly start: () => void; readonly renamings: Renaming[] }[] = [];
  private isHeld = false;
  private lastTask = 0;
  private ended = false;

  /** Without a pace, nothing ever pauses. */
  constructor(
    private readonly report: (progress: PayloadOf<'progress'>) => void,
    private readonly pace: Pace | undefined,
  ) {}

  get isBusy(): boolean {
    return this.shown.size > 0 || this.waiting.length > 0;
  }

  get holdsRequests(): boolean {
    return this.isHeld;
  }

  isLong(entities: number): boolean {
    return this.pace !== undefined && entities >= this.pace.longEdit;
  }

  /** Shows `label` for as long as `work` takes. It can be cancelled in what it does through the job. */
  async run<T>(label: string, work: (job: Job) => Promise<T>): Promise<T> {
    const name = `job-${++this.lastTask}`;
    const task: Task = {
      cancelled: false,
      report: (fraction) => this.report({ task: name, label, fraction, cancellable: true }),
    };
    this.shown.set(name, task);
    this.report({ task: name, label });
    try {
      return await work({
        beside: (steps) => this.inTurns(() => steps, task),
        alone: (plan, basis) =>
          this.isHeld ? this.after(() => this.inTurns(plan, task, basis)) : this.inTurns(plan, task, basis),
        elsewhere: (errand) => this.send(errand, task),
        pause: async (fraction) => {
          task.report(fraction);
          await this.pace?.pause();
          this.checkWanted(task);
        },
      });
    } finally {
      this.shown.delete(name);
      this.report({ task: name });
    }
  }

  beside<T>(label: string, steps: Steps<T>): Promise<T> {
    return this.run(label, (job) => job.beside(steps));
  }

  alone<T>(label: string, plan: () => Steps<T>, basis: () => unknown): Promise<T> {
    return this.run(label, (job) => job.alone(plan, basis));
  }

  /** For reading that the user has not asked for, or whose panel shows that it is under way. */
  unseen<T>(steps: Steps<T>): Promise<T> {
    return this.inTurns(() => steps, { cancelled: false, report: () => undefined });
  }

  /** Too late, once the job has landed. */
  cancel(name: string): void {
    const task = this.shown.get(name);
    if (!task) return;
    task.cancelled = true;
    task.stop?.();
  }

  after<T>(work: (renamings: readonly Renaming[]) => Promise<T>): Promise<T> {
    const renamings: Renaming[] = [];
    return new Promise((resolve) => this.waiting.push({ start: () => resolve(work(renamings)), renamings }));
  }

  /** The requests that wait were made with the names from before the job. */
  renamed(renaming: Renaming): void {
    for (const { renamings } of this.waiting) renamings.push(renaming);
  }

  /** Resolves once no job runs and no request waits. */
  async settled(): Promise<void> {
    while (this.isBusy) await EDITOR_PACE.pause();
  }

  dispose(): void {
    this.ended = true;
    for (const name of this.shown.keys()) this.cancel(name);
  }

  private async inTurns<T>(plan: () => Steps<T>, task: Task, basis?: () => unknown): Promise<T> {
    const { pace } = this;
    let steps = plan();
    let holds = false;
    let fraction: number | undefined;
    const giveUp = (task.stop = () => void steps.return(undefined as T));
    try {
      for (let attempts = 1; ;) {
        this.checkWanted(task);
        const start = Date.now();
        do {
          const step = steps.next();
          if (step.done) return step.value;
          fraction = step.value ?? fraction;
        } while (!pace || Date.now() - start < pace.turnMs);

        if (basis) this.isHeld = holds = true;
        const before = basis?.();
        task.report(fraction);
        await pace.pause();
        if (basis?.() === before) continue;
        giveUp();
        if (++attempts > MAX_ATTEMPTS) throw unsettled();
        steps = plan();
      }
    } finally {
      task.stop = undefined;
      if (holds) this.release();
    }
  }

  private async send<T>(errand: Errand<T>, task: Task): Promise<T> {
    this.checkWanted(task);
    const { done, stop } = errand(task.report);
    task.stop = stop;
    task.report(undefined);
    // An errand that was stopped fails in its own way.
    return done.finally(() => {
      task.stop = undefined;
      this.checkWanted(task);
    });
  }

  private checkWanted({ cancelled }: Task): void {
    if (cancelled || this.ended) throw new KilnError(CANCELLED, 'Cancelled. Nothing was changed.');
  }

  private release(): void {
    this.isHeld = false;
    while (!this.isHeld && this.waiting.length > 0) this.waiting.shift()!.start();
  }
}
