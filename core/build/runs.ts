/**
 * The runs of one rebuild. A builder that reads nothing of the scene runs once for all targets with the same inputs.
 * One that reads it runs for each target, and again until what it read is what the finished scene holds.
 */
import { KilnError, toProblem, type Problem } from '../base/problem';
import type { Json } from '../json/value';
import { displayName } from '../world';
import { execute, type BuildContext } from './execute';
import { tooMuchWork } from './failures';
import type { BuildInputs } from './inputs';
import type { BuildOutput } from './output';
import { entityById, targetById } from './ownership';
import type { Cancellation } from './sandbox';
import { Dependencies } from './scene/dependencies';
import { SceneReader, type Reads } from './scene/reader';
import type { SceneState, Scope } from './scene/view';

/** A target that has run this often in one rebuild is taken to be in a circle, if it has ever seen one. */
const SUSPECT_RUNS = 3;

interface Request {
  readonly top: string;
  readonly inputs: BuildInputs;
}

export class Runs {
  /** By top target. */
  readonly failures = new Map<string, Problem>();
  /** By top target, what a failed build asked of the scene. Other answers may mend it. */
  readonly failedQueries = new Map<string, string[]>();
  /** By target, the latest run. */
  readonly latest = new Map<string, BuildOutput>();
  readonly consulted = new Set<string>();
  /** By target, the readers whose outputs the present attempt at a plan counts on. */
  readonly readers = new Map<string, Request & { readonly output: BuildOutput; readonly reads: Reads }>();

  private readonly byRunKey = new Map<string, BuildOutput>();
  private readonly byTarget = new Map<string, BuildOutput>();
  private readonly missing = new Map<string, Request>();
  private readonly counts = new Map<string, number>();
  private readonly time = new Map<string, { used: number; limit: number }>();
  private readonly dependencies = new Dependencies();

  constructor(
    private readonly context: BuildContext,
    known: Iterable<BuildOutput>,
    private readonly previous?: ReadonlyMap<string, BuildOutput>,
  ) {
    for (const output of known) if (!output.problem) this.remember(output);
  }

  get isComplete(): boolean {
    return this.missing.size === 0;
  }

  /** Begins an attempt at a plan. */
  begin(): void {
    this.missing.clear();
    this.readers.clear();
    this.dependencies.forgetPresent();
  }

  /**
   * Undefined until the builder has run, which is then asked for. Throws if the run failed, unless it read the scene:
   * what it missed there may yet be built.
   */
  outputFor(top: string, id: string, payload: Json | undefined): BuildOutput | undefined {
    const inputs = this.context.inputs.read(payload, this.consulted);
    const own = this.byTarget.get(id);
    const output = own?.inputs.runKey === inputs.runKey ? own : this.byRunKey.get(inputs.runKey);
    if (!output) return void this.missing.set(id, { top, inputs });
    this.latest.set(id, output);
    if (output.reading) this.readers.set(id, { top, inputs, output, reads: output.reading.reads });
    if (!output.problem) return output;
    if (output.reading) return undefined;
    throw errorOf(output.problem, id === top ? undefined : inputs);
  }

  /** Asks a target's queries of `scene`, and learns from that whose output it reads. */
  read(
    scene: SceneState,
    id: string,
    { reads, scope }: { reads: Reads; scope?: Scope },
  ): { reader: SceneReader; holds: boolean } | undefined {
    const target = targetById(scene.world, id);
    if (!target) return undefined;
    const reader = new SceneReader(scene, target, scope);
    const holds = reader.confirms(reads);
    this.dependencies.set(id, reader.view.producers);
    return { reader, holds };
  }

  /** Asks again for the readers that `scene` would answer otherwise. */
  checkReaders(scene: SceneState): void {
    for (const [id, request] of this.readers)
      if (this.read(scene, id, request)?.holds === false) this.missing.set(id, request);
  }

  /** Fails the readers that threw at the scene as it will be, or that go round in a circle. Answers whether any did. */
  failReaders(scene: SceneState): boolean {
    const { size } = this.failures;
    const isSettled = this.isComplete;
    for (const [id, { top, output }] of this.readers) {
      const runs = this.missing.has(id) ? (this.counts.get(id) ?? 0) : 0;
      const isSuspect = runs >= SUSPECT_RUNS;
      const circle =
        (isSettled || isSuspect) && this.dependencies.circleThrough(id, isSettled ? 'present' : 'ever');
      if (circle) for (const member of circle) this.failInCircle(scene, member, circle);
      else if (isSettled && output.problem)
        this.fail(top, errorOf(output.problem, id === top ? undefined : output.inputs));
      else if (runs > SUSPECT_RUNS + this.readers.size) this.fail(top, unsettled());
    }
    return this.failures.size > size;
  }

  /** Runs what was asked for and waits for nothing else. */
  async runMissing(scene: SceneState, cancellation?: Cancellation): Promise<void> {
    const failing = new Set<string>();
    for (const id of this.dependencies.ready([...this.missing.keys()])) {
      const { top, inputs } = this.missing.get(id)!;
      const target = targetById(scene.world, id);
      if (!target || failing.has(top) || this.failures.has(top) || this.byRunKey.has(inputs.runKey)) continue;
      const reader = new SceneReader(scene, target);
      const previous = this.previous?.get(id);
      const output = await execute(this.context, inputs, { scene: reader, previous, cancellation });
      if (!output && cancellation?.cancelled) return;
      if (!output) throw new KilnError('sandbox-closed', 'The builder sandbox has been shut down.');
      this.byTarget.delete(id);
      this.remember(output);
      this.counts.set(id, (this.counts.get(id) ?? 0) + 1);
      // The next plan finds the failure, and knows which target it belongs to.
      if (output.problem && !output.reading) failing.add(top);
      if (!output.problem && this.counts.get(id) === 1) this.spend(top, output);
    }
  }

  fail(top: string, error: KilnError): void {
    if (this.failures.has(top)) return;
    this.failures.set(top, toProblem(error, { entity: top }));
    const parts = [...this.readers.values()].filter((reader) => reader.top === top);
    this.failedQueries.set(
      top,
      parts.flatMap(({ reads }) => [...reads.keys()]),
    );
  }

  private remember(output: BuildOutput): void {
    if (output.reading) this.byTarget.set(output.reading.target, output);
    else this.byRunKey.set(output.inputs.runKey, output);
  }

  /** Nested builders share one allowance. */
  private spend(top: string, { work = 0, inputs }: BuildOutput): void {
    const time = this.time.get(top) ?? { used: 0, limit: 0 };
    this.time.set(top, time);
    time.used += work;
    time.limit = Math.max(time.limit, inputs.limits.seconds);
    const place = { file: inputs.program.entry, line: 1 };
    if (time.used > time.limit)
      this.fail(top, new KilnError('build-timeout', tooMuchWork(time.limit), place));
  }

  private failInCircle({ world }: SceneState, id: string, circle: readonly string[]): void {
    const names = circle.map((member) => `"${displayName(entityById(world, member) ?? { id: member })}"`);
    const message = `Builders read each other's output in a circle: ${names.join(' → ')}. Narrow what one of them looks for.`;
    const top = this.readers.get(id)?.top;
    if (top !== undefined) this.fail(top, new KilnError('builder-circle', message));
  }
}

function errorOf(problem: Problem, nested?: BuildInputs): KilnError {
  const { code = 'build-threw', message, file, line, column, stack } = problem;
  const place = { file, line, column, ...(stack && { stack }) };
  return new KilnError(
    code,
    nested ? `The nested builder ${nested.source} failed. ${message}` : message,
    place,
  );
}

function unsettled(): KilnError {
  return new KilnError(
    'builder-circle',
    'Each run of this builder changes what it reads, so it never settles.',
  );
}
