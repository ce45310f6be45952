/**
 * Decides when the builders of one open document run, and how their results become undo steps.
 *
 * A change to a target's inputs makes it due. While the document is live (active, and not paused):
 *
 *     idle ── a target is due ──▶ waiting ── the next turn ──▶ running ── landed or failed ──▶ idle
 *
 * Rebuild and `amend` go straight to running. Anything newer supersedes what waits or runs, whose result never lands;
 * its targets stay due, as they do while the document is not live. Only a drag or a stroke that changes what builders
 * read lets the run in progress finish first, so that output follows the pointer however slow the builder is.
 *
 * Typing in a script that many targets share shows first on those in view. Such a preview lands on top of the burst's
 * step, which costs nothing for the others. The rebuild of them all then makes that step again from its start.
 */
import { CANCELLED, toProblem } from '../../base/problem';
import type { Steps } from '../../base/steps';
import { rebuild, type BuildContext, type RebuildResult } from '../../build';
import { isDataPath } from '../../build/modules/data';
import { ownersAbove, targetById } from '../../build/ownership';
import { Cancellation } from '../../build/sandbox';
import { Transaction } from '../../history';
import { displayName, type EntityChange } from '../../world';
import type { ChangeCause, OpenDocument, SyncOptions } from '../open-document';
import type { ScriptChange, Scripts, ScriptVersion } from '../scripts/scripts';
import type { Workspace } from '../workspace';
import { Targets, type Readings } from './targets';
import { Burst, TextUndo } from './typing';

/** How many targets each preview takes, while it leaves at least `PREVIEW_GAIN` times as many. */
const PREVIEWS = [1, 8, 64];
const PREVIEW_GAIN = 4;

/** What a record counts for in a long edit. Most rebuilds change few of theirs, and typing should not wait for a job. */
const RECORD_WEIGHT = 0.25;

/** What a rebuild follows, which decides the undo step that it lands in. */
type Occasion =
  | { readonly kind: 'typing'; readonly path: string }
  /** It joins the step with this key, or else makes its own. */
  | { readonly kind: 'change'; readonly mergeKey?: string }
  /** An edit that has been made changed what they read. They join its step, under its label. */
  | { readonly kind: 'scene'; readonly mergeKey?: string; readonly label?: string }
  | {
      readonly kind: 'edit';
      readonly mergeKey: string;
      readonly label: string;
      /** The edit that a drag has made so far. Each rebuild starts again from before the drag, and repeats it. */
      readonly replay?: (tx: Transaction) => void;
    };

interface Busy {
  readonly occasion: Occasion;
  /** Targets to run even if they are up to date, or paused. */
  readonly forced: readonly string[];
}

type State =
  | { readonly name: 'idle'; readonly occasion?: undefined; readonly forced?: undefined }
  | (Busy & { readonly name: 'waiting'; readonly timer: ReturnType<typeof setTimeout> })
  | (Busy & { readonly name: 'running'; readonly cancellation: Cancellation; readonly done: Promise<void> });

const IDLE: State = { name: 'idle' };

export class LiveBuilds {
  readonly targets: Targets;
  /** The targets that the author is looking at, foremost first. */
  inView: readonly string[] = [];
  private state = IDLE;
  /** Targets whose inputs have changed while the document was open. */
  private readonly due = new Set<string>();
  /** By path, the text from before the edits that no rebuild has landed yet. */
  private readonly edited = new Map<string, ScriptVersion>();
  /** Targets whose answers have changed since the run in progress began, and that run next. */
  private readonly behind = new Set<string>();
  /** The document has changed under the run in progress. */
  private overtaken = false;
  private burst?: Burst;
  /** What such an edit makes due is about to run, and so is not worth a warning. */
  private isAmending = false;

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
    this.want(affected, cause === 'typing' ? { kind: 'typing', path } : undefined);
  }

  filesChanged(paths: ReadonlySet<string>, own: boolean, mergeKey: string): void {
    // Kiln's own saves change no buffer, but they do change data, and a new file may be one that was missing.
    const isNews = !own || [...paths].some(isDataPath);
    const scripts = this.targets.dependingOn(paths).filter((id) => isNews || this.hasFailed(id));
    const readers = [...this.targets.watch.filesChanged(), ...this.targets.lackingTiles()];
    this.targets.forgetFailures(readers);
    const affected = [...scripts, ...this.targets.outdatedByPrefabs(), ...readers];
    if (affected.length === 0) return;
    // Reloading a prefab may have disturbed readers a moment ago, for the same step.
    const { occasion } = this.state;
    const isSameStep = occasion?.kind === 'scene' && occasion.mergeKey === mergeKey;
    this.want(affected, isSameStep ? occasion : { kind: 'change', mergeKey });
  }

  componentsChanged(): void {
    this.targets.forgetOutputs();
    this.want(this.targets.ids.filter((id) => this.hasFailed(id)));
  }

  documentChanged(changes: readonly EntityChange[], cause: ChangeCause): void {
    const { targets, state } = this;
    const { touched, configured } = targets.follow(changes);
    const disturbed = targets.watch.follow(changes);
    const isLanding = cause === 'build' && state.name === 'running';
    // A build has taken along the readers of its output, except those that had failed or that a drag has overtaken.
    for (const id of isLanding ? disturbed : [])
      if (this.overtaken || this.hasFailed(id)) this.behind.add(id);
    if (!isLanding) this.overtaken = state.name === 'running' && state.occasion.kind === 'scene';
    targets.forgetFailures(disturbed);
    if (cause === 'history') this.burst?.noteUndo();
    if (cause === 'history' && ['edit', 'scene'].includes(state.occasion?.kind ?? '')) this.abandon();
    if (cause === 'history' || cause === 'disk') for (const id of configured) this.due.delete(id);
    if (cause === 'build' && !isLanding) for (const id of disturbed) this.due.add(id);
    const wanted = cause === 'hand' || cause === 'prefab' ? [...configured, ...disturbed] : [];
    if (cause === 'hand' && touched) wanted.push(...targets.inCircles());
    if (wanted.length > 0) this.followEdit(wanted);
    else if ((touched || disturbed.length > 0 || targets.watch.takeNews()) && !isLanding) this.publish();
  }

  /** Runs what is due, after a pause or on becoming the active document. */
  resume(): void {
    if (this.due.size > 0) this.want([]);
  }

  /** Stops whatever is running. The targets that it was for stay due. */
  stop(): void {
    this.abandon();
    this.targets.cancelInspections();
    this.publish();
  }

  /** Stops whatever is running, and leaves its targets out of date until their inputs change again. */
  giveUp(): void {
    this.due.clear();
    this.stop();
  }

  /** Runs these targets or all of them now, whatever their state and the pause switch. Undefined if something supersedes it. */
  run(ids?: readonly string[]): Promise<RebuildResult | undefined> {
    const mergeKey = this.workspace.newMergeKey();
    this.targets.clearAbandoned(mergeKey);
    return this.start({ kind: 'change', mergeKey }, ids ?? this.targets.ids);
  }

  /**
   * Makes an edit, then rebuilds what it calls for as part of the same undo step, also within a drag.
   * `change` must give the same result if it is repeated. It answers with the targets that must run in any case.
   */
  amend(label: string, change: (tx: Transaction) => readonly string[] | void): Promise<void> {
    const { document } = this;
    document.requireEditable();
    const mergeKey = document.gestureKey ?? this.workspace.newMergeKey();
    const replay = document.gestureKey === undefined ? undefined : change;
    let forced: readonly string[];
    try {
      this.isAmending = true;
      forced = document.sync({ label, mergeKey, origin: 'build' }, (tx) => {
        const ids = change(tx) ?? [];
        for (const { after } of tx.changes()) if (after?.id !== undefined) this.due.add(after.id);
        return ids;
      });
    } finally {
      this.isAmending = false;
    }
    if (this.isLive || forced.length > 0 || this.state.forced?.length)
      return this.unattended(this.start({ kind: 'edit', mergeKey, label, replay }, forced));
    this.abandon();
    this.publish();
    return Promise.resolve();
  }

  /** Resolves once nothing is running or about to. */
  async settled(): Promise<void> {
    for (let { state } = this; state.name !== 'idle'; { state } = this)
      await (state.name === 'running' ? state.done : this.unattended(this.start(state.occasion)));
  }

  publish(): void {
    this.targets.publish(this.state.name === 'idle' && !this.isAmending ? undefined : this.due);
  }

  abandon(): void {
    this.enter(IDLE);
    this.workspace.emit('builders.busy', { document: this.document.id, busy: false });
  }

  private enter(state: State): void {
    if (this.state.name === 'waiting') clearTimeout(this.state.timer);
    if (this.state.name === 'running') this.state.cancellation.cancel();
    for (const id of this.behind) this.due.add(id);
    this.behind.clear();
    this.overtaken = false;
    this.state = state;
  }

  private hasFailed(id: string): boolean {
    return this.targets.hasFailed(id);
  }

  private followEdit(ids: readonly string[]): void {
    const { history, gestureKey } = this.document;
    const { occasion, name } = this.state;
    if (gestureKey === undefined || occasion?.kind !== 'scene' || occasion.mergeKey !== gestureKey) {
      const label = history.entries[history.position - 1]?.label;
      return this.want(ids, { kind: 'scene', mergeKey: history.mergeKey, label });
    }
    for (const id of ids) (name === 'running' ? this.behind : this.due).add(id);
  }

  private want(ids: readonly string[], occasion: Occasion = { kind: 'change' }): void {
    for (const id of ids) this.due.add(id);
    if (!this.isLive) {
      this.targets.forgetFailures(ids);
      return this.publish();
    }
    // Changes that come together make one run.
    const timer = setTimeout(() => void this.unattended(this.start(occasion)));
    this.enter({ name: 'waiting', occasion, forced: this.state.forced ?? [], timer });
  }

  private start(occasion: Occasion, ids: readonly string[] = []): Promise<RebuildResult | undefined> {
    const forced = [...(this.state.forced ?? []), ...ids];
    this.enter(IDLE);
    const cancellation = new Cancellation();
    this.targets.cancelInspections();
    const result = this.perform({ occasion, forced }, cancellation).finally(() => {
      if (cancellation.cancelled) return;
      if (this.behind.size > 0 && this.isLive) return this.want([], occasion);
      this.abandon();
      this.publish();
    });
    const ignore = (): void => undefined;
    this.enter({ name: 'running', occasion, forced, cancellation, done: result.then(ignore, ignore) });
    return result;
  }

  /** A builder's failure is a result. This is for Kiln's own, where no request would report it. */
  private async unattended(run: Promise<unknown>): Promise<void> {
    await run.catch((error: unknown) =>
      this.workspace.emit('notice', { severity: 'error', message: toProblem(error).message }),
    );
  }

  private burstIn(path: string): Burst {
    const { document, workspace, scripts } = this;
    if (!this.burst?.continues(path))
      this.burst = new Burst(document.history, path, workspace.newMergeKey(), new TextUndo(scripts));
    return this.burst;
  }

  private async perform(
    { occasion, forced }: Busy,
    cancellation: Cancellation,
  ): Promise<RebuildResult | undefined> {
    const { targets } = this;
    const shown = new Set<string>();
    for (const size of occasion.kind === 'typing' && this.isLive ? PREVIEWS : []) {
      const ids = this.foremost(size, shown);
      if (ids.length === 0) break;
      const result = await this.build({ occasion, forced }, ids, cancellation, { isPreview: true });
      if (result?.failures.size) this.publish();
      for (const id of ids) shown.add(id);
      await new Promise((resolve) => setTimeout(resolve));
      if (cancellation.cancelled) return undefined;
    }

    const wanted = this.isLive ? [...this.due] : [];
    const readings: Readings = new Map();
    const ids = [
      ...new Set([...forced, ...wanted.filter((id) => shown.has(id) || targets.needsRun(id, readings))]),
    ];
    if (ids.length > 0) ids.push(...targets.inCircles().filter((id) => !ids.includes(id)));
    const result = await this.build({ occasion, forced }, ids, cancellation);
    if (!result) return undefined;
    for (const id of [...wanted, ...ids]) this.due.delete(id);
    if (result.failures.size === 0 && this.due.size === 0) this.edited.clear();
    return result;
  }

  /** The next `size` targets to preview, or none if too few are left for that to pay. */
  private foremost(size: number, shown: ReadonlySet<string>): string[] {
    const { due, targets, document } = this;
    const readings: Readings = new Map();
    const enough = size * (1 + PREVIEW_GAIN);
    const found: string[] = [];
    if (due.size < shown.size + enough) return [];
    for (const id of new Set([...this.inView, ...due])) {
      const target = due.has(id) && !shown.has(id) && targetById(document.world, id);
      // One that another builds has to land with it.
      if (!target || ownersAbove(document.world, target).some((owner) => due.has(owner.id!))) continue;
      if (targets.needsRun(id, readings) && found.push(id) === enough) return found.slice(0, size);
    }
    return [];
  }

  private async build(
    { occasion, forced }: Busy,
    ids: readonly string[],
    cancellation: Cancellation,
    { isPreview = false } = {},
  ): Promise<RebuildResult | undefined> {
    const { document, targets, workspace } = this;
    if (ids.length > 0) workspace.emit('builders.busy', { document: document.id, busy: true });

    const burst = occasion.kind === 'typing' ? this.burstIn(occasion.path) : undefined;
    const edit = occasion.kind === 'edit' ? occasion : undefined;
    const texts = burst?.texts ?? new TextUndo(this.scripts);
    const only = ids.length === 1 && !isPreview ? document.world.find(ids[0]) : undefined;
    const joins = occasion.kind === 'scene' && occasion.mergeKey === document.history.mergeKey;
    const step = {
      label:
        edit?.label ??
        (joins ? occasion.label : undefined) ??
        `Rebuild ${only === undefined ? 'builders' : displayName(document.world.get(only))}`,
      mergeKey: (occasion.kind === 'typing' ? burst?.mergeKey : occasion.mergeKey) ?? workspace.newMergeKey(),
      restart: (burst !== undefined && !isPreview) || edit?.replay !== undefined,
      origin: 'build',
    } as const;
    const replaying =
      (land: (tx: Transaction) => void) =>
      (tx: Transaction): void => {
        edit?.replay?.(tx);
        land(tx);
      };

    // A drag goes on while its builders run, so they read the scene as it was when they began.
    const isDragged = occasion.kind === 'scene' && occasion.mergeKey === document.gestureKey;
    const world = isDragged ? document.world.fork() : document.world;
    const { outputs } = targets;
    const result = await rebuild(world, ids, this.context(), {
      cancellation,
      readers: targets.watch.readers,
      known: outputs.values(),
      previous: outputs,
      fallbacks: isPreview ? undefined : burst?.landed,
      stampOnlyChanges: forced.length === 0 && !edit && !joins,
      ready: async () => {
        if (document.gestureKey !== step.mergeKey)
          await new Promise<void>((resolve) => document.whenIdle(resolve));
        // An undo or another edit has ended the burst meanwhile, so its step can no longer be started again.
        if (burst?.landed.size && !burst.isOpen && !cancellation.cancelled) this.want([], occasion);
      },
      draft: () => {
        if (isDragged) return world.fork();
        const draft = document.history.draft(step);
        Transaction.run(draft, (tx) => edit?.replay?.(tx));
        return draft;
      },
      commit: (land) => document.sync({ ...step, ...texts.extend(this.edited) }, replaying(land)),
      commitInTurns: (land, records) =>
        workspace.jobs.isLong(records * RECORD_WEIGHT)
          ? this.landInTurns(step, texts, replaying(land), records, cancellation)
          : undefined,
    });
    if (!result) return undefined;
    targets.learn(result);
    if (this.overtaken && isDragged) {
      // The drag may have mended a failure already.
      const failed = [...result.failures.keys()].filter((id) => targets.ids.includes(id));
      targets.forgetFailures(failed);
      for (const id of failed) this.behind.add(id);
    }
    if (burst && result.landed.size > 0)
      burst.landed = isPreview ? new Map([...burst.landed, ...result.landed]) : result.landed;
    if (burst?.isOpen && ids.length === 0) texts.extend(this.edited);
    return result;
  }

  /** Answers false if the document has changed since the build was planned, or the build is no longer wanted. */
  private async landInTurns(
    step: SyncOptions,
    texts: TextUndo,
    change: (tx: Transaction) => void,
    records: number,
    cancellation: Cancellation,
  ): Promise<boolean> {
    const { document, edited } = this;
    const { state } = document.history;
    const isOvertaken = (): boolean => cancellation.cancelled || document.history.state !== state;
    function* plan(): Steps<boolean> {
      if (isOvertaken()) return false;
      const land = yield* document.prepareSync(step, records, function* (tx) {
        change(tx);
        yield 1;
      });
      if (isOvertaken()) return false;
      land(texts.extend(edited));
      return true;
    }
    try {
      return await this.workspace.alone(step.label, plan);
    } catch (error) {
      if (toProblem(error).code !== CANCELLED) throw error;
      if (!cancellation.cancelled) this.giveUp();
      return false;
    }
  }
}
