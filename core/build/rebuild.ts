/**
 * A rebuild is planned, and then lands.
 *
 * Planning runs builders and changes nothing. What a build nests, and with which params, shows only once it has been
 * reconciled, so such builds are rehearsed on a draft of the World, each time running what turned out to be missing.
 * The plan that comes of it gives, in order, the outputs of each top target. It lands in one transaction, with no
 * wait between the last look at the World and the landing, so output whose inputs have changed meanwhile is never used.
 */
import { KilnError, toProblem, type Problem } from '../base/problem';
import type { ComponentRegistry } from '../components';
import { Transaction } from '../history';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import type { World } from '../world';
import { execute, tooSlow } from './execute';
import type { BuildInputs, InputReader } from './inputs';
import { Landing, type OutputSource } from './landing';
import type { BuildOutput } from './output';
import { ownersAbove, targetById, type Target } from './ownership';
import type { Cancellation, Sandbox } from './sandbox';
import { stampOf, writeStamp, type Stamp } from './stamp';
import { BUILDER, readState } from './state';

/** What the builders of one document are read from and run in. */
export interface BuildContext {
  readonly sandbox: Sandbox;
  readonly inputs: InputReader;
  readonly prefabs: PrefabLibrary;
  readonly registry: ComponentRegistry;
}

/** The outputs that one target's build is made of, by target id: its own and the nested ones. */
export type Outputs = ReadonlyMap<string, BuildOutput>;

/** By top target, in the order of landing. */
type Plan = Map<string, Outputs>;

export interface RebuildOptions {
  /** Applies `land` as one transaction. Called once at most. */
  commit(land: (tx: Transaction) => void): void;
  /** A fork of the World as `land` will find it, if `commit` does something first. */
  draft?(): World;
  /** Waited for before each look at the World that may end in the commit. */
  ready?(): Promise<void>;
  /** By top target, what to land where a build fails, or is not asked for again. */
  readonly fallbacks?: ReadonlyMap<string, Outputs>;
  /** Earlier outputs, used instead of running code wherever the inputs are the same. */
  readonly known?: Iterable<BuildOutput>;
  /** Leaves the stamps unwritten if nothing else changes, so that such a run adds no undo step. */
  readonly stampOnlyChanges?: boolean;
  readonly cancellation?: Cancellation;
}

export interface RebuildResult {
  /** By top target, what has landed. */
  readonly landed: Map<string, Outputs>;
  /** By top target. Nothing of such a build has landed. */
  readonly failures: Map<string, Problem>;
  /** By target, the latest run, whether or not it failed. */
  readonly runs: Map<string, BuildOutput>;
  /** By target, those that `stampOnlyChanges` held back. */
  readonly unwritten: Map<string, Stamp>;
  /** The scripts that any of this depended on. */
  readonly consulted: Set<string>;
}

/** Undefined if it was cancelled, in which case nothing has changed. */
export async function rebuild(
  world: World,
  targets: readonly string[],
  context: BuildContext,
  options: RebuildOptions,
): Promise<RebuildResult | undefined> {
  const job = new Rebuild(world, topTargets(world, targets), context, options);
  job.askForTopTargets();
  let plan: Plan | undefined;
  do {
    await job.runWhatIsMissing();
    await options.ready?.();
    if (options.cancellation?.cancelled) return undefined;
  } while (!(plan = job.plan()));
  if (job.standing.length > 0) options.commit((tx) => job.land(tx, plan));
  return job.result;
}

/** Those that are not part of another's build, in the order in which they are built. */
function topTargets(world: World, targets: readonly string[]): string[] {
  const asked = new Set(targets);
  return [...asked].sort().filter((id) => {
    const target = targetById(world, id);
    return target && !ownersAbove(world, target).some((owner) => asked.has(owner.id!));
  });
}

/** Whether an output may land a target: by its records, or by a builder that the author has pinned on one. */
function mayNest({ editor }: Target, { records }: BuildOutput): boolean {
  return (
    records.some(({ components }) => Object.hasOwn(components, BUILDER)) ||
    [...readState(editor).pins.values()].some((pins) =>
      [...pins.keys()].some((name) => name.includes(BUILDER)),
    )
  );
}

class Rebuild {
  readonly result: RebuildResult = {
    landed: new Map(),
    failures: new Map(),
    runs: new Map(),
    unwritten: new Map(),
    consulted: new Set(),
  };
  /** By run key. */
  private readonly outputs = new Map<string, BuildOutput>();
  private readonly missing = new Map<string, { inputs: BuildInputs; top: string }>();
  private readonly time = new Map<string, { used: number; limit: number }>();

  constructor(
    private readonly world: World,
    private readonly tops: readonly string[],
    private readonly context: BuildContext,
    private readonly options: RebuildOptions,
  ) {
    for (const output of options.known ?? [])
      if (!output.problem) this.outputs.set(output.inputs.runKey, output);
  }

  /** The top targets whose builds have not failed. */
  get standing(): string[] {
    return this.tops.filter((top) => !this.result.failures.has(top));
  }

  /** Answers with the outputs that are there already. */
  askForTopTargets(): Map<Target, BuildOutput> {
    const found = new Map<Target, BuildOutput>();
    for (const top of this.standing) {
      const target = targetById(this.world, top);
      const output = target && this.attempt(top, () => this.outputFor(top, top, target.components[BUILDER]));
      if (output) found.set(target, output);
    }
    return found;
  }

  async runWhatIsMissing(): Promise<void> {
    const { sandbox, registry } = this.context;
    for (const [runKey, { inputs, top }] of this.missing) {
      if (this.result.failures.has(top)) continue;
      const output = await execute(sandbox, inputs, registry, this.options.cancellation);
      if (!output && this.options.cancellation?.cancelled) return;
      if (!output) throw new KilnError('sandbox-closed', 'The builder sandbox has been shut down.');
      this.outputs.set(runKey, output);
      const time = this.time.get(top) ?? { used: 0, limit: 0 };
      this.time.set(top, time);
      time.used += output.seconds;
      time.limit = Math.max(time.limit, inputs.limits.seconds);
      // The next plan finds the failure, and knows which target it belongs to.
      if (output.problem) break;
      if (time.used > time.limit) {
        const error = new KilnError('build-timeout', tooSlow(time.limit), {
          file: inputs.program.entry,
          line: 1,
        });
        this.result.failures.set(top, toProblem(error, { entity: top }));
      }
    }
    this.missing.clear();
  }

  /** Undefined while there are builders left to run. */
  plan(): Plan | undefined {
    const found = [...this.askForTopTargets()];
    if (this.missing.size > 0) return undefined;
    if (!found.some(([target, output]) => mayNest(target, output)))
      return new Map(found.map(([{ id }, output]) => [id, new Map([[id, output]])]));
    const { result: rehearsed } = Transaction.run(this.options.draft?.() ?? this.world.fork(), (tx) =>
      this.landEach(tx, (top) => (id, payload) => this.outputFor(top, id, payload)),
    );
    return this.missing.size > 0 ? undefined : rehearsed;
  }

  land(tx: Transaction, plan: Plan): void {
    const { landed, unwritten } = this.result;
    const { prefabs } = this.context;
    for (const [top, outputs] of this.landEach(tx, (top) => (id) => plan.get(top)?.get(id)))
      landed.set(top, outputs);
    const holdBack = this.options.stampOnlyChanges && tx.isEmpty;
    for (const [id, output] of [...landed.values()].flatMap((outputs) => [...outputs])) {
      if (holdBack) unwritten.set(id, stampOf(output, prefabs));
      else writeStamp(tx, tx.world.require(id), stampOf(output, prefabs));
    }
  }

  /** Each build lands whole, or else gives way to its fallback. */
  private landEach(tx: Transaction, sourceFor: (top: string) => OutputSource): Plan {
    const { fallbacks = new Map<string, Outputs>() } = this.options;
    const standing = new Set(this.standing);
    const landed: Plan = new Map();
    for (const top of new Set([...fallbacks.keys(), ...standing])) {
      const target = targetById(tx.world, top);
      if (!target) continue;
      const land = (source: OutputSource): Outputs => {
        const landing = new Landing(tx, this.context.inputs, this.context.prefabs, source);
        landing.land(target);
        return landing.outputs;
      };
      const fresh = standing.has(top) && this.attempt(top, () => tx.whole(() => land(sourceFor(top))));
      const fallback = fallbacks.get(top);
      if (fresh) landed.set(top, fresh);
      else if (fallback)
        landed.set(
          top,
          land((id) => fallback.get(id)),
        );
    }
    return landed;
  }

  /** If `work` is refused, the build of `top` has failed. */
  private attempt<T>(top: string, work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof KilnError)) throw error;
      this.result.failures.set(top, toProblem(error, { entity: top }));
      return undefined;
    }
  }

  /** Undefined until the builder has run, which is then asked for. Throws if the run failed. */
  private outputFor(top: string, id: string, payload: Json | undefined): BuildOutput | undefined {
    const inputs = this.context.inputs.read(payload, this.result.consulted);
    const output = this.outputs.get(inputs.runKey);
    if (output) this.result.runs.set(id, output);
    else this.missing.set(inputs.runKey, { inputs, top });
    if (!output?.problem) return output;
    const { code = 'build-threw', message, file, line, column } = output.problem;
    throw new KilnError(code, message, { file, line, column });
  }
}
