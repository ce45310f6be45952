import { KilnError, toProblem, type Problem } from '../../base/problem';
import { BUILDER, isTarget, type InputReader } from '../../build';
import type { BuildContext, BuildInputs, BuildOutput, ParamSpec, RebuildResult, Target } from '../../build';
import { clearAbandoned, isAbandoned } from '../../build/abandoned';
import { execute } from '../../build/execute';
import { inheritedBy, inPrefab, mayInherit, targetsIn } from '../../build/instances';
import { entityById, targetById } from '../../build/ownership';
import { isCurrent, readingOf, sameReads, writeStamp, type Stamp } from '../../build/stamp';
import { followRuleLayers } from '../../build/rule-layers/follow';
import { isRuleLayer } from '../../build/rule-layers/layer';
import { Cancellation } from '../../build/sandbox';
import { describeReads, SceneReader } from '../../build/scene/reader';
import { SceneState } from '../../build/scene/view';
import { readState } from '../../build/state';
import type { Transaction } from '../../history';
import type { Json } from '../../json/value';
import { buildsForInstance } from '../../prefab/builds';
import type { RunReport, TargetStatus } from '../../protocol/features/builders';
import { displayName, isMove, type Entity, type EntityChange } from '../../world';
import type { OpenDocument } from '../open-document';
import type { Workspace } from '../workspace';
import { builderProblems } from './problems';
import { RunReports } from './run-reports';
import { SceneWatch } from './scene-watch';

/** What the session knows about one target beyond what the scene holds. Losing it loses no work. */
interface Knowledge {
  /** The latest run that succeeded. */
  output?: BuildOutput;
  params?: readonly ParamSpec[];
  failure?: Problem;
  /** The scripts that the target was last seen to depend on. */
  scripts: ReadonlySet<string>;
  /** Inputs that gave the very output that is saved under the hash `over`. */
  verified?: { readonly over: string | undefined; readonly stamp: Stamp };
}

interface Reading {
  readonly inputs?: BuildInputs;
  readonly problem?: Problem;
  readonly script?: string;
  readonly scripts: ReadonlySet<string>;
}

/** By payload, for one walk over the targets: the instances of a prefab share theirs. */
export type Readings = Map<Json, Reading>;

/** The targets of one open document, and how each stands. */
export class Targets {
  readonly watch: SceneWatch;
  readonly reports: RunReports;
  private readonly known = new Map<string, Knowledge>();
  /** Those whose prefab had lost their builder when the file was read. */
  private readonly abandoned = new Set<string>();
  private readonly inspections = new Set<Cancellation>();

  constructor(
    private readonly workspace: Workspace,
    private readonly document: OpenDocument,
    private readonly context: () => BuildContext,
  ) {
    this.reports = new RunReports(workspace, document.id);
    this.watch = new SceneWatch(document.world, context);
    for (const entity of document.world.entities()) {
      if (isAbandoned(document.world, entity)) this.abandoned.add(entity.id!);
      if (!isTarget(entity)) continue;
      this.known.set(entity.id, { scripts: new Set() });
      this.watch.track(entity.id);
      // What is out of date already must not be put down to the first edit.
      this.watch.holds(entity.id);
    }
  }

  get ids(): string[] {
    // An undo restores a script's text, which is heard of here before the undo's own changes are.
    return [...this.known.keys()].filter((id) => targetById(this.document.world, id));
  }

  get ruleLayers(): Target[] {
    return this.ids.map((id) => this.require(id)).filter(isRuleLayer);
  }

  get isEmpty(): boolean {
    return this.known.size === 0 && this.abandoned.size === 0;
  }

  /** By target. */
  get outputs(): Map<string, BuildOutput> {
    const outputs = new Map<string, BuildOutput>();
    for (const [id, { output }] of this.known) if (output) outputs.set(id, output);
    return outputs;
  }

  require(id: string): Target {
    const entity = entityById(this.document.world, id);
    if (entity && isTarget(entity)) return entity;
    const message = `"${entity ? displayName(entity) : id}" has no builder.`;
    throw new KilnError('not-a-target', message, { entity: id });
  }

  /** Follows an edit. `configured` are the targets that are new, or whose component or prefab has changed. */
  follow(changes: readonly EntityChange[]): { touched: boolean; configured: string[] } {
    const { world } = this.document;
    const configured: string[] = [];
    let touched = false;
    const reloaded: Target[] = [];
    for (const change of changes) {
      if (isMove(change)) continue;
      const { before, after } = change;
      if (before?.instance && after?.instance && before.instance.prefab !== after.instance.prefab)
        reloaded.push(...targetsIn(world, after));
      if (after && isAbandoned(world, after)) this.abandoned.add(after.id!);
      touched ||= this.abandoned.size > 0 && this.abandoned.has((after ?? before)!.id!);
      const [was, is] = [
        before && isTarget(before) ? before : undefined,
        after && isTarget(after) ? after : undefined,
      ];
      if (was && was.id !== is?.id) {
        touched = true;
        if (!targetById(world, was.id) && this.known.delete(was.id)) this.reports.forget(was.id);
      }
      if (was && was.id !== is?.id) this.watch.track(was.id);
      if (!is) continue;
      if (was?.editor !== is.editor || was.id !== is.id || was.link !== is.link) this.watch.track(is.id);
      if (!this.known.has(is.id)) this.known.set(is.id, { scripts: new Set() });
      const reconfigured =
        was?.components[BUILDER] !== is.components[BUILDER] ||
        (!!is.link && was?.editor.build !== is.editor.build);
      if (reconfigured) configured.push(is.id);
      if (reconfigured) this.forgetFailures([is.id]);
      touched ||= reconfigured || was?.editor !== is.editor;
    }
    for (const { id } of reloaded) this.watch.track(id);
    return { touched, configured: [...configured, ...reloaded.map(({ id }) => id)] };
  }

  /** Takes away the output that instances have from builders which their prefabs no longer have. */
  clearAbandoned(mergeKey: string): void {
    const handles = this.stillAbandoned().map(({ handle }) => handle);
    if (handles.length > 0)
      this.document.sync({ label: 'Rebuild builders', origin: 'build', mergeKey }, (tx) =>
        clearAbandoned(tx, handles),
      );
  }

  /** Adds to a hand edit the tiles that rules give it. */
  followRuleLayers(tx: Transaction): void {
    if (this.known.size > 0) followRuleLayers(tx, () => this.ids, this.context);
  }

  /** Rule layers that a sheet or an image may have mended. */
  lackingTiles(): string[] {
    return [...this.known].flatMap(([id, { failure }]) => (failure?.code === 'rule-missing-tile' ? id : []));
  }

  /** The targets that used one of these scripts, or would now. */
  dependingOn(paths: ReadonlySet<string>): string[] {
    const readings: Readings = new Map();
    const isAmong = (scripts: ReadonlySet<string>): boolean => [...scripts].some((path) => paths.has(path));
    return this.ids.filter(
      (id) => isAmong(this.known.get(id)!.scripts) || isAmong(this.read(id, readings).scripts),
    );
  }

  /** Those whose output depends on a prefab that is no longer as it was. */
  outdatedByPrefabs(): string[] {
    const { prefabs } = this.context();
    return this.ids.filter((id) => {
      if (this.require(id).editor.build === undefined) return false;
      const { inputs } = this.read(id);
      const stamp = this.stampOf(id, inputs);
      return inputs !== undefined && stamp.hash === inputs.hash && !isCurrent(stamp, inputs, prefabs);
    });
  }

  /** Whether a run could change a target, or say something new about it. */
  needsRun(id: string, readings?: Readings): boolean {
    const status = this.known.has(id) && this.statusOf(id, readings);
    return !!status && status.state !== 'current' && status.bakedIn === undefined;
  }

  hasFailed(id: string): boolean {
    const target = this.require(id);
    const mayHaveRun = !target.link || target.editor.build !== undefined || !!this.known.get(id)!.failure;
    return mayHaveRun && this.statusOf(id).state === 'failed';
  }

  /** After a change that was not followed by a run, an old error no longer describes these targets. */
  forgetFailures(ids: readonly string[]): void {
    for (const id of ids) {
      this.known.get(id)!.failure = undefined;
      this.watch.setFailed(id, []);
    }
  }

  /** A circle can be broken at any of its builders, so all of them try again. */
  inCircles(): string[] {
    return [...this.known].flatMap(([id, { failure }]) => (failure?.code === 'builder-circle' ? id : []));
  }

  /** Outputs were checked against component definitions that have since changed. */
  forgetOutputs(): void {
    for (const knowledge of this.known.values()) knowledge.output = undefined;
  }

  learn({ landed, failures, failedQueries, runs, unwritten, consulted }: RebuildResult): void {
    for (const [id, output] of runs) this.remember(id, output);
    this.reports.note(runs);
    for (const id of [...landed.values()].flatMap((outputs) => [...outputs.keys()])) {
      const knowledge = this.known.get(id);
      if (!knowledge || !runs.has(id)) continue;
      this.forgetFailures([id]);
      // A stamp that was held back for these inputs names the prefabs as they were then.
      if (knowledge.verified?.stamp.hash === runs.get(id)!.inputs.hash) knowledge.verified = undefined;
    }
    for (const [id, stamp] of unwritten) {
      const knowledge = this.known.get(id);
      if (knowledge) knowledge.verified = { over: readState(this.require(id).editor).hash, stamp };
    }
    for (const [id, failure] of failures) {
      const knowledge = this.known.get(id);
      if (knowledge) Object.assign(knowledge, { failure, scripts: consulted });
      if (knowledge) this.watch.setFailed(id, failedQueries.get(id)!);
    }
  }

  /** The output for a target's present inputs, by a run that changes nothing if need be. Undefined if it fails. */
  async inspect(id: string): Promise<BuildOutput | undefined> {
    for (;;) {
      const { inputs } = this.known.has(id) ? this.read(id) : {};
      const knowledge = this.known.get(id);
      if (!inputs || !knowledge || this.serves(knowledge.output, id, inputs)) {
        return inputs && knowledge?.output;
      }
      if (knowledge.failure) return undefined;
      const output =
        [...this.outputs.values()].find((other) => this.serves(other, id, inputs)) ??
        (await this.look(id, inputs));
      if (!output) return undefined;
      if (this.known.get(id) !== knowledge || this.read(id).inputs?.runKey !== inputs.runKey) continue;
      this.remember(id, output);
      knowledge.failure = output.problem;
      this.watch.setFailed(id, output.problem ? [...(output.reading?.reads.keys() ?? [])] : []);
      this.reports.note(new Map([[id, output]]));
    }
  }

  /** An undo can bring a target up to date without a run, and then its latest one no longer describes it. */
  async report(id: string): Promise<RunReport | undefined> {
    const latest = targetById(this.document.world, id) && this.reports.latest.get(id);
    if (latest && this.statusOf(id).state === 'current' && !this.serves(latest, id, this.read(id).inputs!)) {
      const output = await this.inspect(id);
      if (output && output !== this.reports.latest.get(id)) this.reports.note(new Map([[id, output]]));
    }
    return this.reports.of(id);
  }

  /** A rebuild must not wait behind a run that only looks. */
  cancelInspections(): void {
    for (const cancellation of this.inspections) cancellation.cancel();
  }

  /** Saves, with the scene, the hashes that rebuilds left out because they changed nothing else. */
  writeVerifiedStamps(): void {
    const stamps = this.ids.flatMap((id) => {
      const stamp = this.known.get(id)!.verified?.stamp;
      return stamp && this.stampOf(id, this.read(id).inputs) === stamp ? [[id, stamp] as const] : [];
    });
    if (stamps.length === 0) return;
    this.document.sync({ label: 'Mark builds up to date', origin: 'build' }, (tx) => {
      for (const [id, stamp] of stamps) writeStamp(tx, tx.world.require(id), stamp);
    });
  }

  statusOf(id: string, readings?: Readings): TargetStatus {
    const { world, path } = this.document;
    const { prefabs } = this.context();
    const target = this.require(id);
    const { inputs, script, problem: unreadable } = this.read(id, readings);
    const { params, failure } = this.known.get(id)!;
    const { reads } = readingOf(world, target);
    const common = { id, script, params, reads: reads.size > 0 ? describeReads(world, reads) : undefined };
    const origin = inPrefab(world, target);
    const isOwn = !origin || buildsForInstance(target.editor);
    const isHeir = (): boolean => !!origin && mayInherit(world, target);
    const holds = this.watch.holds(id);
    if (!isOwn && holds && isHeir()) {
      // A game needs no builder, so a prefab may well come without its script.
      const isBaked = inputs ? isCurrent(inheritedBy(origin).state, inputs, prefabs) : script === undefined;
      const { source } = origin.baked.home;
      const bakedIn = this.workspace.index.resolve(source, path)?.path ?? source;
      return { ...common, bakedIn, state: isBaked ? 'current' : 'outdated' };
    }
    const problem = unreadable ?? failure;
    const isNeeded = !origin || inheritedBy(origin).state.reads.size > 0 || !isHeir();
    const current =
      isOwn && isNeeded && holds && inputs && isCurrent(this.stampOf(id, inputs), inputs, prefabs, origin);
    return { ...common, problem, state: problem ? 'failed' : current ? 'current' : 'outdated' };
  }

  statuses(): TargetStatus[] {
    const readings: Readings = new Map();
    const abandoned = new Set(this.stillAbandoned().map(({ id }) => id!));
    return [...new Set([...this.ids, ...abandoned])].map((id) =>
      abandoned.has(id) ? { id, state: 'outdated' } : this.statusOf(id, readings),
    );
  }

  /** `awaited` are about to be rebuilt, so are not worth a warning. */
  publish(awaited: ReadonlySet<string> = new Set()): void {
    const document = this.document.id;
    if (!this.workspace.isOpen(this.document)) return;
    const targets = this.statuses().flatMap((status) => {
      // There may be thousands of instances, with nothing to say of them.
      if (status.bakedIn !== undefined) return status.state === 'current' && !status.params ? [] : status;
      return status.state === 'outdated' && awaited.has(status.id)
        ? { ...status, state: 'current' as const }
        : status;
    });
    this.workspace.setProblems(`builders:${document}`, builderProblems(this.document, targets));
    this.workspace.emit('builders.status', { document, targets });
  }

  /** A run that changes nothing and is not remembered. Undefined if a rebuild cancels it. */
  look(id: string, inputs: BuildInputs): Promise<BuildOutput | undefined> {
    const cancellation = new Cancellation();
    this.inspections.add(cancellation);
    const scene = this.readerFor(id, this.document.world.fork());
    return execute(this.context(), inputs, { scene, cancellation }).finally(() =>
      this.inspections.delete(cancellation),
    );
  }

  private stillAbandoned(): Entity[] {
    const { world } = this.document;
    return [...this.abandoned]
      .flatMap((id) => entityById(world, id) ?? [])
      .filter((entity) => isAbandoned(world, entity));
  }

  private readerFor(id: string, world = this.document.world): SceneReader {
    return new SceneReader(new SceneState(world, this.context()), this.require(id));
  }

  /** Whether a run for this target would give this output. */
  private serves(output: BuildOutput | undefined, id: string, inputs: BuildInputs): boolean {
    if (output?.inputs.runKey !== inputs.runKey) return false;
    return (
      !output.reading || (output.reading.target === id && this.readerFor(id).confirms(output.reading.reads))
    );
  }

  private remember(id: string, output: BuildOutput): void {
    const knowledge = this.known.get(id);
    if (knowledge && output.params) knowledge.params = output.params;
    if (knowledge && !output.problem) knowledge.output = output;
  }

  private stampOf(id: string, inputs: BuildInputs | undefined): Partial<Stamp> {
    const saved = readState(this.require(id).editor);
    const { verified } = this.known.get(id)!;
    return verified &&
      verified.over === saved.hash &&
      verified.stamp.hash === inputs?.hash &&
      sameReads(verified.stamp.reads, saved.reads)
      ? verified.stamp
      : saved;
  }

  private read(id: string, readings?: Readings): Reading {
    const knowledge = this.known.get(id)!;
    const payload = this.require(id).components[BUILDER];
    const reading = readings?.get(payload) ?? readPayload(this.context().inputs, payload);
    readings?.set(payload, reading);
    // A failed build also depends on the nested builders that it got as far as.
    const { scripts } = reading;
    knowledge.scripts = knowledge.failure ? new Set([...knowledge.scripts, ...scripts]) : scripts;
    return reading;
  }
}

function readPayload(reader: InputReader, payload: Json): Reading {
  const found = { scripts: new Set<string>(), script: reader.scriptOf(payload) };
  try {
    return { ...found, inputs: reader.read(payload, found.scripts) };
  } catch (error) {
    return { ...found, problem: toProblem(error) };
  }
}
