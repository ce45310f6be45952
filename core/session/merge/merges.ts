import { KilnError } from '../../base/problem';
import { validateDocument, type SceneDocument } from '../../document';
import { mergeOfferingBoth, type Choice, type Conflict, type MergeSides } from '../../merge';
import { loadWorld } from '../../prefab';
import type { PendingMerge } from '../../protocol/features/merge';
import type { PrefabFiles } from '../../prefab';
import type { Workspace } from '../workspace';

export interface MergeJob {
  readonly path: string;
  readonly origin: PendingMerge['origin'];
  /** Asked again when the user has chosen, since either side may have changed meanwhile. */
  sides(): MergeSides;
  apply(merged: SceneDocument, sides: MergeSides): void;
}

/** Runs merges, and holds the one whose conflicts the user is being asked about. */
export class Merges {
  pending: PendingMerge | undefined;
  private job: MergeJob | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly prefabs: PrefabFiles,
  ) {}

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
    const prefabs = this.prefabs.libraryFor(job.path);
    const sides = { ...job.sides(), prefabs };
    const { document, conflicts } = mergeOfferingBoth(sides, ({ id }) => choices.get(id) ?? 'ours');
    // A choice counts only for the values that the user saw.
    const seen = new Set(shown.map((conflict) => JSON.stringify(conflict)));
    const isSettled = (conflict: Conflict): boolean => {
      const choice = choices.get(conflict.id);
      return (
        choice !== undefined && conflict.outcomes[choice] !== undefined && seen.has(JSON.stringify(conflict))
      );
    };
    if (conflicts.every(isSettled)) {
      const [fault] = validateDocument(document);
      if (fault) throw new KilnError('invalid-merge', fault.message, { file: job.path });
      // Throws for what only the prefabs can tell, while the file still holds both sides.
      loadWorld(document, prefabs);
      job.apply(document, sides);
      if (this.job?.path === job.path) this.cancel();
      return;
    }
    const involved = new Set(conflicts.map(({ entity }) => entity));
    const names = [...sides.theirs.entities, ...sides.ours.entities].flatMap(({ id, name }) =>
      name && involved.has(id) ? [[id, name] as const] : [],
    );
    this.publish(job, { path: job.path, origin: job.origin, conflicts, names });
  }

  private publish(job: MergeJob | undefined, pending: PendingMerge | undefined): void {
    this.job = job;
    this.pending = pending;
    this.workspace.emit('merge.pending', pending);
  }
}
