/** Runs the builders of targets, nested ones included, and lands all their output in one transaction. */
import { KilnError, toProblem, type Problem } from '../base/problem';
import type { ComponentRegistry } from '../components';
import type { Transaction } from '../history';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import type { Handle, World } from '../world';
import { execute, placesOf, tooManyEntities, tooSlow } from './execute';
import type { BuildInputs, InputReader } from './inputs';
import type { BuildOutput } from './output';
import { entityById, isTarget, ownersAbove } from './ownership';
import { prefabDigest } from './placement';
import { reconcile } from './reconcile';
import type { Lifecycle } from './records';
import type { Cancellation, Sandbox } from './sandbox';
import { BUILDER, updateState } from './state';

/** What the builders of one document are read from and run in. */
export interface BuildContext {
  readonly sandbox: Sandbox;
  readonly inputs: InputReader;
  readonly prefabs: PrefabLibrary;
  readonly registry: ComponentRegistry;
}

/** Says which inputs an output was made from. Saved with the target, it shows when they have changed. */
export interface Stamp {
  readonly hash: string;
  readonly prefabs: ReadonlyMap<string, string>;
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

export function writeStamp(tx: Transaction, target: Handle, { hash, prefabs }: Stamp): void {
  updateState(tx, target, (state) => {
    state.hash = hash;
    // A prefab that cannot be read for now keeps the digest that the output was made with.
    state.prefabs = new Map(
      [...prefabs].map(([source, value]) => [source, value || (state.prefabs.get(source) ?? '')]),
    );
  });
}

/** The state of one top target's landing. */
interface Landing {
  readonly top: string;
  readonly outputs: Map<string, BuildOutput>;
  readonly fixed?: Outputs;
  entities: number;
  entityLimit: number;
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
      const entity = entityById(world, id);
      return entity && isTarget(entity) && !ownersAbove(world, entity).some((owner) => asked.has(owner.id!));
    });
    for (const output of options.known ?? [])
      if (!output.problem) this.outputs.set(output.inputs.runKey, output);
  }

  askForTopTargets(): void {
    for (const top of this.tops) {
      this.attempt(top, () =>
        this.outputFor(top, top, this.world.component(this.world.require(top), BUILDER)),
      );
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
    for (const top of this.tops) {
      const entity = entityById(this.world, top);
      if (entity && isTarget(entity) && !failures.has(top)) {
        this.attempt(top, () => this.outputFor(top, top, entity.components[BUILDER]));
      }
    }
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
    for (const top of new Set([...fallbacks.keys(), ...this.tops])) {
      const entity = entityById(this.world, top);
      const fresh = this.tops.includes(top) && !failures.has(top);
      const fixed = fresh ? undefined : fallbacks.get(top);
      if (!entity || !isTarget(entity) || !(fresh || fixed)) continue;
      const landing: Landing = { top, fixed, outputs: new Map(), entities: 0, entityLimit: 0 };
      const chain = ownersAbove(this.world, entity).flatMap(
        (owner) => this.scriptOf(owner.components[BUILDER]) ?? [],
      );
      const land = (): void =>
        this.land(tx, entity.handle, entity.components[BUILDER], landing, chain.reverse());
      if (!this.attempt(top, land)) throw new Retry();
      landed.set(top, landing.outputs);
    }
    if (this.missing.size > 0) throw new Retry();

    const holdBack = stampOnlyChanges && tx.isEmpty;
    for (const [id, output] of [...landed.values()].flatMap((outputs) => [...outputs])) {
      if (holdBack) unwritten.set(id, this.stampOf(output));
      else writeStamp(tx, this.world.require(id), this.stampOf(output));
    }
  }

  private land(
    tx: Transaction,
    target: Handle,
    payload: Json | undefined,
    landing: Landing,
    chain: string[],
  ): void {
    const id = this.world.get(target).id!;
    const { prefabs } = this.context;
    if (payload === undefined) {
      reconcile(tx, [], target, id, { prefabs });
      return updateState(tx, target, (state) =>
        Object.assign(state, { hash: undefined, prefabs: new Map() }),
      );
    }
    const script = this.scriptOf(payload);
    if (script !== undefined && chain.includes(script)) {
      const loop = [...chain.slice(chain.indexOf(script)), script].join(' → ');
      throw new KilnError(
        'builder-loop',
        `A builder includes itself: ${loop}`,
        this.placeOfSpawn(id, landing),
      );
    }
    const output = landing.fixed ? landing.fixed.get(id) : this.nestedOutputFor(id, payload, landing);
    if (!output) return;
    const { source, program, limits } = output.inputs;
    landing.outputs.set(id, output);
    landing.entities += output.records.length;
    landing.entityLimit = Math.max(landing.entityLimit, limits.entities);
    if (landing.entities > landing.entityLimit) {
      throw new KilnError(
        'too-many-entities',
        tooManyEntities(landing.entityLimit),
        this.placeOfSpawn(id, landing),
      );
    }
    const lifecycle: Lifecycle = (_, inner, nested) =>
      this.land(tx, inner, nested, landing, [...chain, program.entry]);
    reconcile(tx, output.records, target, id, {
      source,
      prefabs,
      lifecycles: new Map([[BUILDER, lifecycle]]),
    });
  }

  private nestedOutputFor(id: string, payload: Json, landing: Landing): BuildOutput | undefined {
    try {
      return this.outputFor(landing.top, id, payload);
    } catch (error) {
      if (!(error instanceof KilnError) || error.place.file !== undefined) throw error;
      throw new KilnError(error.code, error.message, this.placeOfSpawn(id, landing));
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

  private scriptOf(payload: Json | undefined): string | undefined {
    const { source } = (payload ?? {}) as { source?: Json };
    return typeof source === 'string' ? this.context.inputs.resolve(source) : undefined;
  }

  /** Where the builder around a nested target spawned it. */
  private placeOfSpawn(id: string, { outputs }: Landing): KilnError['place'] {
    const { buildOwner, buildKey } = entityById(this.world, id)!.editor;
    const output = typeof buildOwner === 'string' ? outputs.get(buildOwner) : undefined;
    const stack = output?.stacks[output.records.findIndex(({ key }) => key === buildKey)];
    return (output && stack !== undefined && placesOf(output.inputs.program, stack)[0]) || {};
  }

  private stampOf({ inputs, records }: BuildOutput): Stamp {
    const prefabs = new Map<string, string>();
    for (const { placement } of records) {
      if (!placement || prefabs.has(placement.source)) continue;
      const prefab = this.context.prefabs.get(placement.source);
      prefabs.set(placement.source, prefab.failure ? '' : prefabDigest(prefab));
    }
    return { hash: inputs.hash, prefabs };
  }
}

/** Whether an output with this stamp is what these inputs would give. */
export function isCurrent(stamp: Partial<Stamp>, { hash }: BuildInputs, library: PrefabLibrary): boolean {
  if (stamp.hash !== hash) return false;
  return [...(stamp.prefabs ?? [])].every(([source, value]) => {
    const prefab = library.get(source);
    return prefab.failure !== undefined || prefabDigest(prefab) === value;
  });
}
