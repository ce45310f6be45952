import { KilnError, type Place } from '../base/problem';
import type { Transaction } from '../history';
import type { Json } from '../json/value';
import type { PrefabLibrary } from '../prefab';
import type { Handle } from '../world';
import { spawnPlace } from './execute';
import { tooManyEntities } from './failures';
import type { InputReader } from './inputs';
import { giveBack, giveBackAll, inheritedBy, inPrefab, takeOver, targetsIn } from './instances';
import type { BuildOutput } from './output';
import { builtEntityOf, entityById, ownersAbove, type Target } from './ownership';
import { reconcile } from './reconcile';
import type { Lifecycle } from './records';
import { BUILDER, marksOf, noStamp, updateState } from './state';

/** The output of a target with this component, or undefined if there is none to land. Throws if its run failed. */
export type OutputSource = (id: string, payload: Json) => BuildOutput | undefined;

/** Lands one target's output, and through the lifecycle of `kiln.builder` that of the targets nested in it. */
export class Landing {
  /** By target, what has landed. */
  readonly outputs = new Map<string, BuildOutput>();
  private entities = 0;
  private entityLimit = 0;

  constructor(
    private readonly tx: Transaction,
    private readonly inputs: InputReader,
    private readonly prefabs: PrefabLibrary,
    private readonly outputFor: OutputSource,
    /** Whether a target that is part of an instance shows its prefab's output. */
    private readonly inherits: (target: Target) => boolean,
  ) {}

  land(target: Target): void {
    const owners = ownersAbove(this.tx.world, target).reverse();
    const chain = owners.flatMap(({ components }) => this.inputs.scriptOf(components[BUILDER]) ?? []);
    this.build(target.handle, target.components[BUILDER], chain);
  }

  /** `chain` holds the scripts of the builds around this one, outermost first. */
  private build(target: Handle, payload: Json | undefined, chain: readonly string[]): void {
    const { tx, prefabs } = this;
    const entity = tx.world.get(target) as Target;
    const { id } = entity;
    if (payload === undefined) {
      reconcile(tx, [], target, id, { prefabs });
      return updateState(tx, target, (state) => Object.assign(state, noStamp()));
    }
    if (entity.link && this.inherits(entity)) return giveBack(tx, target);
    const output = this.admit(id, payload, chain);
    if (!output) return;
    const { source, program } = output.inputs;
    const origin = inPrefab(tx.world, entity);
    const inherited = origin && inheritedBy(origin);
    if (origin) takeOver(tx, entity, origin);
    const lifecycle: Lifecycle = (_, inner, nested) => this.build(inner, nested, [...chain, program.entry]);
    reconcile(tx, inherited ? [...output.records, ...inherited.records] : output.records, target, id, {
      source,
      prefabs,
      inherited,
      remembers: true,
      lifecycles: new Map([[BUILDER, lifecycle]]),
      onPlaced: (root) => {
        for (const { handle, components } of targetsIn(tx.world, tx.world.get(root)))
          if (tx.world.has(handle)) lifecycle(tx, handle, components[BUILDER]);
      },
      onLeaving: (root) => giveBackAll(tx, root),
    });
  }

  /** A refusal that has no place of its own is put where the builder around the target spawned it. */
  private admit(id: string, payload: Json, chain: readonly string[]): BuildOutput | undefined {
    try {
      const script = this.inputs.scriptOf(payload);
      if (script !== undefined && chain.includes(script)) {
        const loop = [...chain.slice(chain.indexOf(script)), script].join(' → ');
        throw new KilnError('builder-loop', `A builder includes itself: ${loop}`);
      }
      const output = this.outputFor(id, payload);
      if (output) this.count(output);
      if (output) this.outputs.set(id, output);
      return output;
    } catch (error) {
      if (!(error instanceof KilnError) || error.place.file !== undefined) throw error;
      throw new KilnError(error.code, error.message, this.placeOfSpawn(id));
    }
  }

  /** A placed prefab counts as all of its entities, and is counted before any is made. */
  private count({ records, inputs }: BuildOutput): void {
    for (const { placement } of records)
      this.entities += placement ? this.prefabs.get(placement.source).size : 1;
    this.entityLimit = Math.max(this.entityLimit, inputs.limits.entities);
    if (this.entities > this.entityLimit)
      throw new KilnError('too-many-entities', tooManyEntities(this.entityLimit));
  }

  private placeOfSpawn(id: string): Place | undefined {
    const marks = marksOf(builtEntityOf(this.tx.world, entityById(this.tx.world, id)!)?.editor ?? {});
    const output = marks && this.outputs.get(marks.owner);
    return output && spawnPlace(output, marks.key);
  }
}
