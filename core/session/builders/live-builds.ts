import { toProblem } from '../../base/problem';
import { rebuild, type BuildContext } from '../../build';
import type { Outputs } from '../../build/rebuild';
import { Cancellation } from '../../build/sandbox';
import type { Transaction } from '../../history';
import { displayName, type EntityChange } from '../../world';
import type { ChangeCause, OpenDocument } from '../open-document';
import type { ScriptChange, Scripts } from '../scripts/scripts';
import type { Workspace } from '../workspace';
import { Targets } from './targets';
import { TextUndo } from './text-undo';

/** Just enough to take keystrokes that arrive together as one. A newer one supersedes a running build anyway. */
const DEBOUNCE_MS = 4;
/** Typing after a pause this long starts a new undo step. */
const BURST_GAP_MS = 30_000;

/** How a rebuild enters the history. */
interface Step {
  readonly mergeKey: string;
  readonly label?: string;
  /** The edit that a drag has made so far. Each rebuild starts again from before the drag, and repeats it. */
  readonly replay?: (tx: Transaction) => void;
}

/** A run of typing in one script: one undo step, reconciled each time against the state where it began. */
interface Burst extends Step {
  readonly path: string;
  readonly texts: TextUndo;
  /** The number of the state in which it began. */
  from?: number;
  landed: ReadonlyMap<string, Outputs>;
  at: number;
}

interface Job {
  readonly cancellation: Cancellation;
  /** Set for a job that finishes an edit, and is pointless once that edit is undone. */
  readonly amends: boolean;
  done?: Promise<void>;
}

/** Decides when the builders of one open document run, and how their results become undo steps. */
export class LiveBuilds {
  readonly targets: Targets;
  /** Targets whose inputs have changed while the document was open. */
  private readonly pending = new Set<string>();
  /** Targets to run even if they are up to date. */
  private readonly forced = new Set<string>();
  /** By path, the text from before the edits that no rebuild has landed yet. */
  private readonly edited = new Map<string, string>();
  private trigger: { readonly typedIn?: string; readonly mergeKey?: string } = {};
  private burst?: Burst;
  private job?: Job;
  private timer?: ReturnType<typeof setTimeout>;
  private steps = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly scripts: Scripts,
    readonly document: OpenDocument,
    private readonly context: () => BuildContext,
    private readonly isPaused: () => boolean,
  ) {
    this.targets = new Targets(workspace, document, context);
  }

  get isLive(): boolean {
    return this.workspace.active === this.document && !this.isPaused();
  }

  scriptChanged({ path, before, cause }: ScriptChange): void {
    const affected = this.targets.dependingOn(new Set([path]));
    if (affected.length === 0) return;
    if (cause === 'history') {
      this.edited.delete(path);
      this.targets.forgetFailures(affected);
      return this.publish();
    }
    if (before !== undefined && !this.edited.has(path)) this.edited.set(path, before);
    this.want(affected, { typedIn: cause === 'typing' ? path : undefined });
  }

  filesChanged(paths: ReadonlySet<string>, own: boolean, mergeKey: string): void {
    // Kiln's own saves change no buffer, but a file that it has created may be one that was missing.
    const scripts = this.targets
      .dependingOn(paths)
      .filter((id) => !own || this.targets.statusOf(id).state === 'failed');
    const affected = [...scripts, ...this.targets.outdatedByPrefabs()];
    if (affected.length > 0) this.want(affected, { mergeKey });
  }

  componentsChanged(): void {
    this.targets.forgetOutputs();
    this.want(
      this.targets.ids.filter((id) => this.targets.statusOf(id).state === 'failed'),
      {},
    );
  }

  documentChanged(changes: readonly EntityChange[], cause: ChangeCause): void {
    const { touched, configured } = this.targets.follow(changes);
    // An undo can return to the state where the burst began, which must not reopen it.
    if (cause === 'history' && this.burst) this.burst.from = undefined;
    if (cause === 'history' && this.job?.amends) this.abandon();
    if (cause === 'history' || cause === 'disk') for (const id of configured) this.pending.delete(id);
    if (cause === 'hand' && configured.length > 0) this.want(configured, {});
    else if (touched && !(cause === 'build' && this.job)) this.publish();
  }

  /** Runs what has been waiting, after a pause or on becoming the active document. */
  resume(): void {
    if (this.pending.size > 0) this.want([], {});
  }

  /** Stops whatever is running. The targets that it was for go on waiting. */
  stop(): void {
    this.abandon();
    this.targets.cancelInspections();
    this.publish();
  }

  /** Runs these targets now, whatever their state and the pause switch. */
  run(ids: readonly string[]): Promise<void> {
    for (const id of ids) this.forced.add(id);
    return this.start(this.newStep());
  }

  /**
   * Makes an edit, then rebuilds what it calls for as part of the same undo step, also within a drag.
   * `change` must give the same result if it is repeated. It answers with the targets that must run in any case.
   */
  amend(label: string, change: (tx: Transaction) => readonly string[] | void): Promise<void> {
    this.document.requireEditable();
    const { gestureKey } = this.document;
    const step =
      gestureKey === undefined
        ? { ...this.newStep(), label }
        : { mergeKey: gestureKey, label, replay: change };
    this.cancel();
    this.document.sync({ label, mergeKey: step.mergeKey, origin: 'build' }, (tx) => {
      for (const id of change(tx) ?? []) this.forced.add(id);
      for (const { after } of tx.changes()) if (after?.id !== undefined) this.pending.add(after.id);
    });
    if (this.isLive || this.forced.size > 0) return this.start(step, true);
    this.publish();
    return Promise.resolve();
  }

  /** Resolves once nothing is running or about to. */
  async settled(): Promise<void> {
    while (this.job || this.timer !== undefined) await (this.job?.done ?? this.startPending());
  }

  publish(): void {
    this.targets.publish(this.job || this.timer !== undefined ? this.pending : undefined);
  }

  abandon(): void {
    this.cancel();
    this.forced.clear();
    this.workspace.emit('builders.busy', { document: this.document.id, busy: false });
  }

  private newStep(): Step {
    return { mergeKey: `build-${++this.steps}` };
  }

  private cancel(): void {
    clearTimeout(this.timer);
    this.job?.cancellation.cancel();
    this.job = this.timer = undefined;
  }

  private want(ids: readonly string[], trigger: LiveBuilds['trigger']): void {
    for (const id of ids) this.pending.add(id);
    this.trigger = trigger;
    if (!this.isLive) {
      this.targets.forgetFailures(ids);
      return this.publish();
    }
    this.cancel();
    this.timer = setTimeout(() => void this.startPending(), DEBOUNCE_MS);
  }

  private startPending(): Promise<void> {
    const { typedIn, mergeKey } = this.trigger;
    if (typedIn === undefined) return this.start(mergeKey === undefined ? this.newStep() : { mergeKey });
    const { burst } = this;
    const goesOn = burst?.path === typedIn && this.isOpen(burst) && Date.now() - burst.at < BURST_GAP_MS;
    if (!goesOn) {
      const texts = new TextUndo(this.scripts);
      this.burst = {
        ...this.newStep(),
        path: typedIn,
        texts,
        from: this.document.history.state,
        landed: new Map(),
        at: 0,
      };
    }
    this.burst!.at = Date.now();
    return this.start(this.burst!);
  }

  /** Also before it has made a step, so that undoing that step does not leave half a word in the text. */
  private isOpen({ mergeKey, from }: Burst): boolean {
    const { history } = this.document;
    return history.mergeKey === mergeKey || history.state === from;
  }

  private start(step: Step, amends = false): Promise<void> {
    this.cancel();
    this.targets.cancelInspections();
    const job: Job = { cancellation: new Cancellation(), amends };
    this.job = job;
    job.done = this.perform(job, step)
      .catch((error: unknown) =>
        this.workspace.emit('notice', { severity: 'error', message: toProblem(error).message }),
      )
      .then(() => {
        if (this.job !== job) return;
        this.abandon();
        this.publish();
      });
    return job.done;
  }

  private async perform({ cancellation }: Job, step: Step): Promise<void> {
    const { document, targets } = this;
    const burst = step === this.burst ? this.burst : undefined;
    const wanted = this.isLive ? [...this.pending] : [];
    const ids = [...new Set([...this.forced, ...wanted.filter((id) => targets.needsRun(id))])];
    const forced = this.forced.size > 0;
    if (ids.length > 0) this.workspace.emit('builders.busy', { document: document.id, busy: true });
    const only = ids.length === 1 ? document.world.find(ids[0]) : undefined;
    const label =
      step.label ?? `Rebuild ${only === undefined ? 'builders' : displayName(document.world.get(only))}`;
    const texts = burst?.texts ?? new TextUndo(this.scripts);

    const result = await rebuild(document.world, ids, this.context(), {
      cancellation,
      known: targets.outputs,
      fallbacks: burst?.landed,
      stampOnlyChanges: !forced && step.label === undefined,
      ready: async () => {
        if (document.gestureKey !== step.mergeKey)
          await new Promise<void>((resolve) => document.whenIdle(resolve));
        // Another edit has ended the burst meanwhile, so its step can no longer be started again.
        if (!cancellation.cancelled && burst?.landed.size && !this.isOpen(burst)) this.want([], this.trigger);
      },
      commit: (land) => {
        const restart = burst !== undefined || step.replay !== undefined;
        const options = { label, mergeKey: step.mergeKey, restart, origin: 'build' as const };
        document.sync({ ...options, ...texts.extend(this.edited) }, (tx) => {
          step.replay?.(tx);
          land(tx);
        });
      },
    });
    if (!result) return;
    targets.learn(result);
    for (const id of [...wanted, ...ids]) this.pending.delete(id);
    if (burst && result.landed.size > 0) burst.landed = result.landed;
    if (burst && ids.length === 0 && this.isOpen(burst)) texts.extend(this.edited);
    if (result.failures.size === 0 && this.pending.size === 0) this.edited.clear();
  }
}
