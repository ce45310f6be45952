import { KilnError } from '../../base/problem';
import type { Choice, Conflict } from '../../merge';
import type { PendingMerge } from '../../protocol/features/merge';
import type { Workspace } from '../workspace';

export interface MergeAttempt extends Pick<PendingMerge, 'conflicts' | 'names'> {
  /** Makes the result count. Throws, having changed nothing, if it is not valid. */
  apply(): void;
}

export interface MergeJob extends Pick<PendingMerge, 'path' | 'origin'> {
  /** Asked again when the user has chosen, since either side may have changed meanwhile. */
  merge(choose: (conflict: Conflict) => Choice): MergeAttempt;
}

/** Runs merges, and holds the one whose conflicts the user is being asked about. */
export class Merges {
  pending: PendingMerge | undefined;
  private job: MergeJob | undefined;

  constructor(private readonly workspace: Workspace) {}

  /** Applies the merge at once if nothing conflicts. Otherwise it waits for `resolve`, in place of any other. */
  begin(job: MergeJob): void {
    this.attempt(job, new Map(), []);
  }

  resolve(choices: ReadonlyMap<string, Choice>): void {
    if (!this.job || !this.pending) throw new KilnError('no-merge', 'No merge is waiting for choices.');
    this.attempt(this.job, choices, this.pending.conflicts);
  }

  cancel(): void {
    this.publish(undefined, undefined);
  }

  private attempt(job: MergeJob, choices: ReadonlyMap<string, Choice>, shown: readonly Conflict[]): void {
    const { conflicts, names, apply } = job.merge(({ id }) => choices.get(id) ?? 'ours');
    // A choice counts only for the values that the user saw.
    const seen = new Set(shown.map((conflict) => JSON.stringify(conflict)));
    const isSettled = (conflict: Conflict): boolean => {
      const choice = choices.get(conflict.id);
      return (
        choice !== undefined && conflict.outcomes[choice] !== undefined && seen.has(JSON.stringify(conflict))
      );
    };
    if (!conflicts.every(isSettled))
      return this.publish(job, { path: job.path, origin: job.origin, conflicts, names });
    apply();
    if (this.job?.path === job.path) this.cancel();
  }

  private publish(job: MergeJob | undefined, pending: PendingMerge | undefined): void {
    this.job = job;
    this.pending = pending;
    this.workspace.emit('merge.pending', pending);
  }
}
