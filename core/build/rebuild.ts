/**
 * A rebuild is planned, and then lands.
 *
 * Planning runs builders and changes nothing. What a build nests, and what it gives other builders to read, shows only
 * once it has been reconciled, so such builds are rehearsed on a draft of the World. Each rehearsal finds the builders
 * that have yet to run, or that read something which the draft no longer holds; they run against that draft, and those
 * that read them wait their turn. The plan that comes of it gives the outputs of each top target. It lands in one
 * transaction, with no wait between the last look at the World and the landing.
 */
import { KilnError, type Problem } from '../base/problem';
import type { EntityOverride } from '../document';
import { Transaction } from '../history';
import { getPath } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import { buildsForInstance, buildsIn } from '../prefab/builds';
import type { World } from '../world';
import type { BuildContext } from './execute';
import { Heirs } from './heirs';
import { inPrefab } from './instances';
import { Landing, type OutputSource } from './landing';
import type { BuildOutput } from './output';
import { isTarget, ownersAbove, targetById, type Target } from './ownership';
import { Runs } from './runs';
import type { Cancellation } from './sandbox';
import { SceneReader } from './scene/reader';
import { SceneState } from './scene/view';
import { readingOf, sameReads, stampOf, writeStamp, type Stamp } from './stamp';
import { BUILDER, readState } from './state';
import { awaitedSources } from './waiting-pins';

/** The outputs that one target's build is made of, by target id: its own and the nested ones. */
export type Outputs = ReadonlyMap<string, BuildOutput>;

/** By top target, in the order of landing. */
type Plan = Map<string, Outputs>;

export interface RebuildOptions {
  /** Applies `land` as one transaction. Called once at most. */
  commit(land: (tx: Transaction) => void): void;
  /**
   * Takes over from `commit`, by answering, where `records` are too many to land in one go. False means that the World
   * changed meanwhile, and nothing has landed.
   * @internal
   */
  commitInTurns?(land: (tx: Transaction) => void, records: number): Promise<boolean> | undefined;
  /** A fork of the World as `land` will find it, if `commit` does something first. */
  draft?(): World;
  /** Waited for before each look at the World that may end in the commit. */
  ready?(): Promise<void>;
  /** By top target, what to land where a build fails, or is not asked for again. */
  readonly fallbacks?: ReadonlyMap<string, Outputs>;
  /** Earlier outputs, used instead of running code wherever the inputs are the same. */
  readonly known?: Iterable<BuildOutput>;
  /** By target, its last output, which makes the next run cheaper. */
  readonly previous?: ReadonlyMap<string, BuildOutput>;
  /** The targets that read the scene, where the caller knows them. Those whose answers change are rebuilt too. */
  readonly readers?: readonly string[];
  /** Leaves the stamps unwritten if nothing else changes, so that such a run adds no undo step. */
  readonly stampOnlyChanges?: boolean;
  readonly cancellation?: Cancellation;
}

export interface RebuildResult {
  /** By top target, what has landed. */
  readonly landed: Map<string, Outputs>;
  /** By top target. Nothing of such a build has landed. */
  readonly failures: Map<string, Problem>;
  /** By top target, what a failed build asked of the scene. */
  readonly failedQueries: Map<string, string[]>;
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
  const job = new Rebuild(world, new Set(targets), context, options);
  job.begin();
  for (;;) {
    await job.runWhatIsMissing();
    await options.ready?.();
    if (options.cancellation?.cancelled) return undefined;
    const plan = job.plan();
    if (!plan) continue;
    if (job.standing.length === 0) return job.result;
    const land = (tx: Transaction): void => job.land(tx, plan);
    const landing = options.commitInTurns?.(land, recordsIn(plan));
    if (!landing) options.commit(land);
    if (!landing || (await landing)) return job.result;
  }
}

function recordsIn(plan: Plan): number {
  let count = 0;
  for (const outputs of plan.values()) for (const { records } of outputs.values()) count += records.length;
  return count;
}

/** Those that are not part of another's build, in the order in which they land. */
function topTargets(world: World, asked: ReadonlySet<string>): string[] {
  return [...asked].sort().filter((id) => {
    const target = targetById(world, id);
    return target && !ownersAbove(world, target).some((owner) => asked.has(owner.id!));
  });
}

/**
 * Whether an output may land a target that has to run: by its records, by a placed prefab whose builder is given
 * something or reads the scene, or by a builder that the author has pinned on a record.
 */
function mayNest({ editor }: Target, { records }: BuildOutput, prefabs: PrefabLibrary): boolean {
  const hasBuilder = ({ components = {} }: EntityOverride): boolean => Object.hasOwn(components, BUILDER);
  const readsScene = (source: string): boolean =>
    [...buildsIn(prefabs.get(source)).byTarget.values()].some(({ editors }) =>
      getPath(editors.at(-1), ['build', 'reads']),
    );
  const sources = new Set<string>();
  for (const record of records) {
    const { placement } = record;
    if (hasBuilder(record) || (placement && Object.values(placement.overrides).some(hasBuilder))) return true;
    if (placement) sources.add(placement.source);
  }
  return (
    [...sources].some(readsScene) ||
    readState(editor).nested.size > 0 ||
    [...readState(editor).pins.values()].some((pins) =>
      [...pins.keys()].some((name) => name.includes(BUILDER)),
    )
  );
}

class Rebuild {
  readonly result: RebuildResult;
  private readonly runs: Runs;
  private readonly heirs = new Heirs();
  private readonly readers: readonly string[];
  private tops: string[];
  /** What the builders that are still missing will read. */
  private scene: SceneState;

  constructor(
    private readonly world: World,
    private readonly asked: Set<string>,
    private readonly context: BuildContext,
    private readonly options: RebuildOptions,
  ) {
    this.runs = new Runs(context, options.known ?? [], options.previous);
    const { failures, failedQueries, latest, consulted } = this.runs;
    this.result = {
      landed: new Map(),
      failures,
      failedQueries,
      runs: latest,
      unwritten: new Map(),
      consulted,
    };
    this.tops = topTargets(world, asked);
    this.scene = new SceneState(world, context);
    this.readers =
      options.readers ??
      world
        .entities()
        .flatMap((entity) => (isTarget(entity) && readingOf(world, entity).reads.size > 0 ? entity.id : []));
  }

  /** The top targets whose builds have not failed. */
  get standing(): string[] {
    return this.tops.filter((top) => !this.result.failures.has(top));
  }

  /** Asks for the top targets, and for those alone whose earlier outputs will not do. */
  begin(): void {
    this.askForTopTargets();
    this.runs.checkReaders(this.scene);
    this.checkOtherReaders(this.scene);
  }

  runWhatIsMissing(): Promise<void> {
    // The World may change while they run.
    if (this.scene.world === this.world && !this.runs.isComplete)
      this.scene = new SceneState(this.world.fork(), this.context);
    return this.runs.runMissing(this.scene, this.options.cancellation);
  }

  /** Undefined while there are builders left to run. */
  plan(): Plan | undefined {
    const { runs, context } = this;
    for (;;) {
      const found = this.askForTopTargets();
      const readers = [...this.readers, ...runs.readers.keys()];
      const givesBack = this.standing.some(
        (top) => this.heirs.chosen.get(top) && buildsForInstance(targetById(this.world, top)?.editor),
      );
      const rehearses =
        (givesBack && readers.length > 0) ||
        found.some(
          ([target, output]) =>
            readers.some((id) => id !== target.id) || mayNest(target, output, context.prefabs),
        );
      const draft = rehearses ? (this.options.draft?.() ?? this.world.fork()) : this.world;
      const plan: Plan = rehearses
        ? Transaction.run(draft, (tx) => this.rehearse(tx)).result
        : new Map(found.map(([{ id }, output]) => [id, new Map([[id, output]])]));
      this.scene = new SceneState(draft, context);
      if (this.heirs.reconsider(this.scene)) continue;
      runs.checkReaders(this.scene);
      const followers = this.checkOtherReaders(rehearses ? undefined : this.scene);
      for (const id of followers) this.asked.add(id);
      if (followers.length > 0) this.tops = topTargets(this.world, this.asked);
      else if (!runs.failReaders(this.scene)) return runs.isComplete ? plan : undefined;
    }
  }

  land(tx: Transaction, plan: Plan): void {
    const { landed, unwritten } = this.result;
    // An earlier landing may have been given up.
    landed.clear();
    unwritten.clear();
    for (const [top, outputs] of this.landEach(tx, (top) => (id) => plan.get(top)?.get(id)))
      landed.set(top, outputs);
    const stamps = this.stampsOf(tx.world, landed);
    const holdBack =
      this.options.stampOnlyChanges &&
      tx.isEmpty &&
      stamps.every(([id, { reads }]) => sameReads(reads, readState(targetById(tx.world, id)!.editor).reads));
    for (const [id, stamp] of stamps) {
      if (holdBack) unwritten.set(id, stamp);
      else writeStamp(tx, tx.world.require(id), stamp);
    }
  }

  /** Answers with the outputs that are there already. */
  private askForTopTargets(): [Target, BuildOutput][] {
    this.runs.begin();
    this.heirs.begin();
    return this.standing.flatMap((top): [Target, BuildOutput][] => {
      const target = targetById(this.world, top);
      if (target?.link && this.heirs.inherits(this.world, target)) return [];
      const output =
        target && this.attempt(top, () => this.runs.outputFor(top, top, target.components[BUILDER]));
      return output ? [[target, output]] : [];
    });
  }

  private rehearse(tx: Transaction): Plan {
    const plan = this.landEach(tx, (top) => (id, payload) => this.runs.outputFor(top, id, payload));
    for (const [id, stamp] of this.stampsOf(tx.world, plan))
      if (stamp.reads.size > 0 || this.readers.includes(id)) writeStamp(tx, tx.world.require(id), stamp);
    return plan;
  }

  /**
   * Answers with the readers that nobody asked for, and whose answers the plan changes. One that was out of date for
   * another reason stays as it is. `live` is the scene before the plan, where that is at hand.
   */
  private checkOtherReaders(live: SceneState | undefined): string[] {
    const { scene, runs, asked } = this;
    return this.readers.filter((id) => {
      const [planned, before] = [targetById(scene.world, id), targetById(this.world, id)];
      if (!planned || !before || runs.readers.has(id) || (live === scene && !asked.has(id))) return false;
      const { reads, scope } = readingOf(scene.world, planned);
      const { reader, holds } = runs.read(scene, id, { reads, scope })!;
      if (holds || asked.has(id)) return false;
      const earlier = new SceneReader((live ??= new SceneState(this.world, this.context)), before, scope);
      return (
        earlier.confirms(readingOf(this.world, before).reads) ||
        [...reads.keys()].some((query) => earlier.digestOf(query) !== reader.digestOf(query))
      );
    });
  }

  private stampsOf(world: World, plan: Plan): [string, Stamp][] {
    return [...plan.values()].flatMap((outputs) =>
      Array.from(outputs, ([id, output]): [string, Stamp] => {
        const target = targetById(world, id)!;
        return [
          id,
          stampOf(output, this.context.prefabs, inPrefab(world, target), awaitedSources(world, target)),
        ];
      }),
    );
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
        const landing = new Landing(tx, this.context.inputs, this.context.prefabs, source, (part) =>
          this.heirs.inherits(tx.world, part),
        );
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
      this.runs.fail(top, error);
      return undefined;
    }
  }
}
