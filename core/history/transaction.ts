import type { Steps } from '../base/steps';
import { getKey, getPath, jsonEqual, withKey, type Json } from '../json/value';
import { keepPose } from '../math/tidy';
import { roundTransform, transformsEqual, type Transform3D } from '../math/transform';
import type {
  ChangeTracker,
  EntityChange,
  EntityFields,
  Handle,
  PathPatch,
  World,
  WorldHeader,
} from '../world';
import { applyCommand, type OtherFields, type WorldCommand } from './command';

/**
 * Commands that hold together or not at all. Each is applied at once, so later ones see its effect.
 * The methods other than `apply` skip a write that would change nothing.
 */
export class Transaction {
  private readonly inverses: WorldCommand[] = [];
  private readonly tracker: ChangeTracker;

  /** Entities that were known by another id, or came from the document at `path`. Other files may name them so. */
  readonly formerly: { readonly id: string; readonly was: string; readonly path?: string }[] = [];

  private constructor(readonly world: World) {
    this.tracker = world.track();
  }

  /** Runs `change`, and takes all of it back if it throws. `undo` lists the inverses in the order made. */
  static run<T>(world: World, change: (tx: Transaction) => T): { result: T; undo: WorldCommand[] } {
    const tx = new Transaction(world);
    try {
      return { result: tx.whole(() => change(tx)), undo: tx.inverses };
    } finally {
      tx.tracker.dispose();
    }
  }

  /**
   * `run` for a World that is thrown away if `change` fails or is given up, so nothing is taken back.
   * @internal
   */
  static *rehearse<T>(
    world: World,
    change: (tx: Transaction) => Steps<T>,
  ): Steps<{ result: T; undo: WorldCommand[] }> {
    const tx = new Transaction(world);
    const result = yield* change(tx);
    tx.tracker.dispose();
    return { result, undo: tx.inverses };
  }

  get isEmpty(): boolean {
    return this.inverses.length === 0;
  }

  /** The entities changed so far, each with its record from before the transaction. */
  changes(): EntityChange[] {
    return this.tracker.peek();
  }

  /** Runs a part of the transaction. If that throws, it alone is taken back. */
  whole<T>(part: () => T): T {
    const start = this.inverses.length;
    try {
      return part();
    } catch (error) {
      revert(this.world, this.inverses.splice(start));
      throw error;
    }
  }

  apply(command: WorldCommand): WorldCommand {
    const inverse = applyCommand(this.world, command);
    this.inverses.push(inverse);
    return inverse;
  }

  spawn(fields: Partial<EntityFields> = {}, parent?: Handle): Handle {
    return (this.apply({ type: 'spawn', fields, parent }) as { entity: Handle }).entity;
  }

  despawn(entity: Handle): void {
    this.apply({ type: 'despawn', entity });
  }

  setName(entity: Handle, name: string | undefined): void {
    if (this.world.get(entity).name !== name) this.apply({ type: 'setName', entity, name });
  }

  setTransform(entity: Handle, transform: Transform3D | undefined, { force = false } = {}): void {
    if (transformsEqual(this.world.get(entity).transform, transform && roundTransform(transform))) return;
    this.apply({ type: 'setTransform', entity, transform, force });
  }

  /** Stores the local transform that puts the entity at `pose` in the world. */
  setWorldTransform(entity: Handle, pose: Transform3D, options?: { force?: boolean }): void {
    const { parent, transform } = this.world.get(entity);
    this.setTransform(entity, keepPose(this.world.worldTransform(parent), pose, transform), options);
  }

  /** Keeps the local transform. */
  setParent(entity: Handle, parent: Handle | undefined): void {
    if (this.world.get(entity).parent !== parent) this.apply({ type: 'setParent', entity, parent });
  }

  /** An undefined payload removes the component. */
  setComponent(entity: Handle, key: string, payload: Json | undefined): void {
    if (jsonEqual(this.world.component(entity, key), payload)) return;
    if (payload === undefined) this.apply({ type: 'removeComponent', entity, key });
    else this.apply({ type: 'setComponent', entity, key, payload });
  }

  removeComponent(entity: Handle, key: string): void {
    this.setComponent(entity, key, undefined);
  }

  patchComponent(entity: Handle, key: string, patches: readonly PathPatch[]): void {
    const payload = this.world.component(entity, key);
    if (patches.every(({ path, value, fills }) => !fills && jsonEqual(getPath(payload, path), value))) return;
    this.apply({ type: 'patchComponent', entity, key, patches });
  }

  /** Sets one key of the editor section, or removes it. */
  setEditorKey(entity: Handle, key: string, value: Json | undefined): void {
    const { editor } = this.world.get(entity);
    if (!jsonEqual(getKey(editor, key), value))
      this.setFields(entity, { editor: withKey(editor, key, value) });
  }

  /** `instance` is compared by identity, the other fields by value. */
  setFields(entity: Handle, fields: OtherFields): void {
    const current = this.world.get(entity);
    const differs = (name: keyof OtherFields): boolean =>
      name === 'instance'
        ? current.instance !== fields.instance
        : !jsonEqual(current[name] as Json | undefined, fields[name] as Json | undefined);
    const names = Object.keys(fields) as (keyof OtherFields)[];
    if (names.some(differs)) this.apply({ type: 'setFields', entity, fields });
  }

  /** Makes an entity carry exactly `fields`, by the fewest commands. The id and the parent stay. */
  restate(entity: Handle, fields: Omit<EntityFields, 'id'>): void {
    const was = this.world.get(entity);
    const { components } = was;
    this.setName(entity, fields.name);
    this.setTransform(entity, fields.transform, { force: true });
    if (components !== fields.components) {
      for (const key of Object.keys(components)) {
        if (!Object.hasOwn(fields.components, key)) this.removeComponent(entity, key);
      }
      for (const key of Object.keys(fields.components))
        this.setComponent(entity, key, fields.components[key]);
    }
    const { disabled, editor, extra, link, instance } = fields;
    const isSame = disabled === was.disabled && editor === was.editor && extra === was.extra;
    if (!isSame || link !== was.link || instance !== was.instance)
      this.setFields(entity, { disabled, editor, extra, link, instance });
  }

  setHeader(header: WorldHeader): void {
    const plain = ({ metadata, extra }: WorldHeader): Json =>
      [metadata.name, metadata.editor, metadata.extra, extra].map((part) => part ?? null);
    if (!jsonEqual(plain(this.world.header), plain(header))) this.apply({ type: 'setHeader', header });
  }
}

/** Applies inverses last first, and returns theirs, which `revert` turns back in the same way. */
export function revert(world: World, inverses: readonly WorldCommand[]): WorldCommand[] {
  const reverted: WorldCommand[] = [];
  for (let i = inverses.length - 1; i >= 0; i--) reverted.push(applyCommand(world, inverses[i]));
  return reverted;
}
