/** Runs the builders of targets, nested ones included, and lands all their output in one transaction. */
import { KilnError, toProblem, type Problem } from '../base/problem';
import type { ComponentRegistry } from '../components';
import type { Transaction } from '../history';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import type { World } from '../world';
import { execute, tooSlow } from './execute';
import type { BuildInputs, InputReader } from './inputs';
import { Landing } from './landing';
import type { BuildOutput } from './output';
import { ownersAbove, targetById } from './ownership';
import type { Cancellation, Sandbox } from './sandbox';
import { stampOf, writeStamp, type Stamp } from './stamp';
import { BUILDER } from './state';

/** What the builders of one document are read from and run in. */
export interface BuildContext {
  readonly sandbox: Sandbox;
  readonly inputs: InputReader;
  readonly prefabs: PrefabLibrary;
  readonly registry: ComponentRegistry;
}

/** The outputs that one target's build is made of, by target id: its own and the nested ones. */
export type Outputs = ReadonlyMap<string, BuildOutput>;

export interface RebuildOptions {
  /** Applies `land` as one transaction. It may be called again after `land` has thrown. */
  commit(land: (tx: Transaction) => void): void;
  /** Waited for before each commit. */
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

/** Thrown through a transaction in order to take it back. */
class Retry extends Error {}

/** Undefined if it was cancelled, in which case nothing has changed. */
export async function rebuild(
  world: World,
  targets: readonly string[],
  context: BuildContext,
  options: RebuildOptions,
): Promise<RebuildResult | undefined> {
  const job = new Rebuild(world, targets, context, options);
  job.askForTopTargets();
  // Which builders are nested, and with what params, is only known once those around them have landed.
  // Inputs are read while landing, so a result whose inputs have changed meanwhile is never used.
  for (;;) {
    await job.runWhatIsMissing();
    await options.ready?.();
    if (options.cancellation?.cancelled) return undefined;
    if (job.tryToLand()) return job.result;
  }
}

class Rebuild {
  readonly result: RebuildResult = {
    landed: new Map(),
    failures: new Map(),
    runs: new Map(),
    unwritten: new Map(),
    consulted: new Set(),
  };
  private readonly tops: string[];
  private readonly outputs = new Map<string, BuildOutput>();
  private readonly missing = new Map<string, { inputs: BuildInputs; top: string }>();
  private readonly time = new Map<string, { used: number; limit: number }>();

  constructor(
    private readonly world: World,
    targets: readonly string[],
    private readonly context: BuildContext,
    private readonly options: RebuildOptions,
  ) {
    const asked = new Set(targets);
    this.tops = [...asked].sort().filter((id) => {
      const target = targetById(world, id);
      return target && !ownersAbove(world, target).some((owner) => asked.has(owner.id!));
    });
    for (const output of options.known ?? [])
      if (!output.problem) this.outputs.set(output.inputs.runKey, output);
  }

  askForTopTargets(): void {
    for (const top of this.tops) {
      const target = targetById(this.world, top);
      if (target && !this.result.failures.has(top)) {
        this.attempt(top, () => this.outputFor(top, top, target.components[BUILDER]));
      }
    }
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
      // The next landing finds the failure, and knows which target it belongs to.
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

  tryToLand(): boolean {
    const { failures, landed } = this.result;
    this.askForTopTargets();
    if (this.missing.size > 0) return false;
    landed.clear();
    if (this.tops.every((top) => failures.has(top))) return true;
    try {
      this.options.commit((tx) => this.landAll(tx));
      return true;
    } catch (error) {
      if (error instanceof Retry) return false;
      throw error;
    }
  }

  /** Whether `work` succeeded. If not, the build of `top` has failed. */
  private attempt(top: string, work: () => void): boolean {
    try {
      work();
      return true;
    } catch (error) {
      if (!(error instanceof KilnError) || this.result.failures.has(top)) throw error;
      this.result.failures.set(top, toProblem(error, { entity: top }));
      return false;
    }
  }

  private landAll(tx: Transaction): void {
    const { failures, landed, unwritten } = this.result;
    const { fallbacks = new Map<string, Outputs>(), stampOnlyChanges } = this.options;
    const { inputs, prefabs } = this.context;
    const asked = new Set(this.tops.filter((top) => !failures.has(top)));
    for (const top of new Set([...fallbacks.keys(), ...asked])) {
      const target = targetById(this.world, top);
      if (!target) continue;
      const landing = new Landing(tx, inputs, prefabs, (id, payload) =>
        asked.has(top) ? this.outputFor(top, id, payload) : fallbacks.get(top)!.get(id),
      );
      if (!this.attempt(top, () => landing.land(target))) throw new Retry();
      landed.set(top, landing.outputs);
    }
    if (this.missing.size > 0) throw new Retry();

    const holdBack = stampOnlyChanges && tx.isEmpty;
    for (const [id, output] of [...landed.values()].flatMap((outputs) => [...outputs])) {
      if (holdBack) unwritten.set(id, stampOf(output, prefabs));
      else writeStamp(tx, this.world.require(id), stampOf(output, prefabs));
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
