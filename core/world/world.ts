import { KilnError } from '../base/problem';
import { eachInSteps, type Steps } from '../base/steps';
import type { DocumentMetadata } from '../document/types';
import { EMPTY_OBJECT, getKey, withKey, type Json, type JsonObject } from '../json/value';
import { composeTransforms } from '../math/compose';
import { IDENTITY, type Transform3D } from '../math/transform';
import { ChildrenByParent, type Children } from './children';
import { displayName, makeEntity, withTransform, type Entity, type EntityFields } from './entity';
import { slotOf, type Handle } from './handle';
import { Overlay, type Index } from './overlay';
import { applyPatches, type PathPatch } from './patcher';
import { HandlesById, Slots } from './slots';
import { ChangeTracker } from './tracker';

/** What a document holds besides its entities. */
export interface WorldHeader {
  readonly metadata: DocumentMetadata;
  readonly extra?: JsonObject;
}

const NO_CHILDREN: ReadonlySet<Handle> = new Set();

/**
 * The entities of one scene: a tree of records, found by handle or by id. Records and their payloads are values. A write
 * replaces a record, so identity tells what has changed, and whatever has been read may be kept. These writes are direct;
 * a Transaction makes them undoable and checks Z locks.
 */
export class World {
  header: WorldHeader = { metadata: { editor: EMPTY_OBJECT } };

  private slots = new Slots();
  private byId: Index<string, Handle> = new HandlesById(this.slots);
  private children: Index<Handle | undefined, Children> = new ChildrenByParent();
  /** World transforms by slot. An entity has one here only if all its ancestors do. */
  private poses: (Transform3D | undefined)[] = [];
  private trackers: readonly ChangeTracker[] = [];
  private count = 0;
  /** Counts the changes to the two indices. */
  private restructurings = 0;

  /**
   * An empty World that will not have to make room for the ids of so many entities.
   * @internal
   */
  static withRoom(count: number): World {
    const world = new World();
    world.byId = new HandlesById(world.slots, count);
    return world;
  }

  get size(): number {
    return this.count;
  }

  has(handle: Handle): boolean {
    return this.tryGet(handle) !== undefined;
  }

  tryGet(handle: Handle): Entity | undefined {
    const entity = this.slots.records[slotOf(handle)];
    return entity?.handle === handle ? entity : undefined;
  }

  get(handle: Handle): Entity {
    const entity = this.tryGet(handle);
    if (!entity) throw new KilnError('stale-handle', 'That entity no longer exists.');
    return entity;
  }

  find(id: string): Handle | undefined {
    return this.byId.get(id);
  }

  /** Like `find`, but an unknown id is an error. */
  require(id: string): Handle {
    const handle = this.byId.get(id);
    if (handle === undefined) throw new KilnError('no-entity', `There is no entity "${id}".`, { entity: id });
    return handle;
  }

  /** Every entity, in slot order. */
  entities(): Entity[] {
    const { records } = this.slots;
    return this.count === records.length
      ? (records.slice() as Entity[])
      : records.filter((entity) => entity !== undefined);
  }

  /** The roots if `parent` is undefined. The set is live, and its order means nothing. */
  childrenOf(parent: Handle | undefined): ReadonlySet<Handle> {
    return this.childSet(parent) ?? NO_CHILDREN;
  }

  /** An entity and its descendants, each after its parent. */
  subtree(root: Handle): Handle[] {
    const handles = [this.get(root).handle];
    for (let i = 0; i < handles.length; i++) {
      const children = this.children.get(handles[i]);
      if (children) for (const child of children) handles.push(child);
    }
    return handles;
  }

  /** Whether `handle` is `ancestor` or lies beneath it. */
  isWithin(handle: Handle, ancestor: Handle): boolean {
    // The way up to `ancestor` is never longer than its subtree is large, so counting that
    // in step ends the walk early. Building a deep chain move by move would otherwise be quadratic.
    const below = this.walk(ancestor);
    for (
      let at: Handle | undefined = handle;
      at !== undefined && !below.next().done;
      at = this.get(at).parent
    ) {
      if (at === ancestor) return true;
    }
    return false;
  }

  component(handle: Handle, key: string): Json | undefined {
    return getKey(this.get(handle).components, key);
  }

  /** Where an entity ends up with every parent folded in. Undefined stands for the scene itself. */
  worldTransform(handle: Handle | undefined): Transform3D {
    let pose = IDENTITY;
    const chain: Entity[] = [];
    for (let at = handle; at !== undefined;) {
      const entity = this.get(at);
      const known = this.poses[slotOf(at)];
      if (known) {
        pose = known;
        break;
      }
      chain.push(entity);
      at = entity.parent;
    }
    while (chain.length > 0 && this.poses.length < this.slots.records.length) this.poses.push(undefined);
    for (let entity = chain.pop(); entity; entity = chain.pop()) {
      if (entity.transform) pose = composeTransforms(pose, entity.transform);
      this.poses[slotOf(entity.handle)] = pose;
    }
    return pose;
  }

  spawn(fields: Partial<EntityFields> = {}, parent?: Handle): Handle {
    this.checkInsert(fields.id, parent);
    const entity = makeEntity(this.slots.allocate(), parent, fields);
    this.insert(entity);
    return entity.handle;
  }

  /** Removes an entity and its descendants, and returns their last records, each after its parent. */
  despawn(root: Handle): Entity[] {
    const removed = [this.get(root)];
    this.unlink(removed[0]);
    for (const entity of removed) {
      if (entity.id !== undefined) this.byId.delete(entity.id);
      if (this.poses[slotOf(entity.handle)]) this.poses[slotOf(entity.handle)] = undefined;
      const children = this.children.get(entity.handle);
      if (children) {
        for (const child of children) removed.push(this.get(child));
        this.children.delete(entity.handle);
      }
      this.slots.release(entity.handle);
      for (const tracker of this.trackers) tracker.record(entity.handle, entity, undefined);
    }
    this.count -= removed.length;
    this.restructurings++;
    return removed;
  }

  /** Puts back what `despawn` returned, under the same handles. */
  restore(entities: readonly Entity[]): void {
    if (entities.length === 0) return;
    this.checkInsert(undefined, entities[0].parent);
    for (const entity of entities) {
      this.checkInsert(entity.id, undefined);
      if (!this.slots.isVacant(entity.handle)) throw new KilnError('slot-taken', 'That entity was replaced.');
    }
    for (const entity of entities) this.insert(entity);
  }

  /** Why the move would be refused, or undefined if it is legal. Changes nothing. */
  checkSetParent(handle: Handle, parent: Handle | undefined): KilnError | undefined {
    const entity = this.tryGet(handle);
    if (!entity || (parent !== undefined && !this.has(parent))) {
      return new KilnError('stale-handle', 'That entity no longer exists.');
    }
    if (parent === undefined || !this.isWithin(parent, handle)) return undefined;
    return new KilnError('cycle', `"${displayName(entity)}" cannot go inside itself.`, { entity: entity.id });
  }

  /** Keeps the local transform, so the entity moves with its new parent. */
  setParent(handle: Handle, parent: Handle | undefined): void {
    const refusal = this.checkSetParent(handle, parent);
    if (refusal) throw refusal;
    const before = this.get(handle);
    const after = makeEntity(handle, parent, before);
    this.unlink(before);
    this.link(after);
    this.forgetPoses(handle);
    this.replace(before, after);
  }

  /** Replaces the fields that are present in `fields`; one given as undefined is cleared. */
  update(handle: Handle, fields: Partial<EntityFields>): void {
    const before = this.get(handle);
    // Several times quicker than spreading both.
    const merged = Object.assign(makeEntity(handle, before.parent, before), fields);
    const after = makeEntity(handle, before.parent, merged);
    if (after.id !== before.id) {
      this.checkInsert(after.id, undefined);
      if (before.id !== undefined) this.byId.delete(before.id);
      if (after.id !== undefined) this.byId.set(after.id, handle);
    }
    if (after.transform !== before.transform) this.forgetPoses(handle);
    this.replace(before, after);
  }

  setTransform(handle: Handle, transform: Transform3D | undefined): void {
    const before = this.get(handle);
    if (transform !== before.transform) this.forgetPoses(handle);
    this.replace(before, withTransform(before, transform));
  }

  /** An undefined payload removes the component. */
  setComponent(handle: Handle, key: string, payload: Json | undefined): void {
    this.update(handle, { components: withKey(this.get(handle).components, key, payload) });
  }

  /** Changes places inside a component without copying the rest, and returns the patches that undo it. */
  patchComponent(handle: Handle, key: string, patches: readonly PathPatch[]): PathPatch[] {
    const before = this.get(handle);
    const payload = getKey(before.components, key);
    if (payload === undefined) {
      throw new KilnError('no-component', `"${displayName(before)}" has no ${key}.`, { entity: before.id });
    }
    const { result, inverse } = applyPatches(payload, patches);
    const components = withKey(before.components, key, result);
    this.replace(before, makeEntity(handle, before.parent, { ...before, components }));
    for (const tracker of this.trackers) tracker.recordPatches(handle, key, payload, result, patches);
    return inverse;
  }

  /** @deprecated Does nothing: a payload that has been read never changes. */
  share(_handle?: Handle): void {}

  /**
   * A World with the same entities under the same handles, for trying something out or for reading at leisure. It
   * borrows this one's indices, so it is cheap at any size, and makes its own only if this one's tree changes.
   */
  fork(): World {
    const { restructurings } = this;
    const fork = new World();
    let own: World | undefined;
    const lender = (): World => (this.restructurings === restructurings ? this : (own ??= fork.indexed()));
    fork.header = this.header;
    fork.slots = new Slots(this.slots);
    fork.byId = new Overlay((id) => lender().find(id));
    fork.children = new Overlay((parent) => new Set(lender().childrenOf(parent)));
    fork.count = this.count;
    return fork;
  }

  /**
   * Like a fork, but with indices of its own, so that this World can `adopt` it.
   * @internal
   */
  *copy(): Steps<World> {
    const copy = new World();
    copy.header = this.header;
    copy.slots = new Slots(this.slots);
    copy.byId = new HandlesById(copy.slots, this.count);
    yield* eachInSteps(this.entities(), (entity) => copy.insert(entity));
    return copy;
  }

  /**
   * Becomes a `copy` of itself, which is then of no more use. Trackers are not told: whoever changed the copy tells.
   * @internal
   */
  adopt(copy: World): void {
    this.header = copy.header;
    this.slots = copy.slots;
    this.byId = copy.byId;
    this.children = copy.children;
    this.poses = copy.poses;
    this.count = copy.count;
    this.restructurings++;
  }

  /** Starts collecting changes, until the tracker is disposed. */
  track(): ChangeTracker {
    const tracker: ChangeTracker = new ChangeTracker(() => {
      this.trackers = this.trackers.filter((other) => other !== tracker);
    });
    this.trackers = [...this.trackers, tracker];
    return tracker;
  }

  /** A World that holds only the indices of this one's records. */
  private indexed(): World {
    const world = new World();
    world.byId = new Map();
    for (const entity of this.entities()) {
      if (entity.id !== undefined) world.byId.set(entity.id, entity.handle);
      world.link(entity);
    }
    return world;
  }

  private *walk(root: Handle): Generator<Handle> {
    yield root;
    const parents = [root];
    for (const parent of parents) {
      for (const child of this.childrenOf(parent)) {
        parents.push(child);
        yield child;
      }
    }
  }

  private checkInsert(id: string | undefined, parent: Handle | undefined): void {
    if (parent !== undefined) this.get(parent);
    if (id !== undefined && this.byId.get(id) !== undefined) {
      throw new KilnError('duplicate-id', `The id "${id}" is used twice.`, { entity: id });
    }
  }

  private insert(entity: Entity): void {
    if (entity.id !== undefined) this.byId.set(entity.id, entity.handle);
    this.slots.records[slotOf(entity.handle)] = entity;
    this.link(entity);
    this.count++;
    this.restructurings++;
    for (const tracker of this.trackers) tracker.record(entity.handle, undefined, entity);
  }

  private replace(before: Entity, after: Entity): void {
    this.slots.records[slotOf(after.handle)] = after;
    if (before.id !== after.id || before.parent !== after.parent) this.restructurings++;
    for (const tracker of this.trackers) tracker.record(after.handle, before, after);
  }

  private link({ handle, parent }: Entity): void {
    const siblings = this.children.get(parent);
    if (!siblings) this.children.set(parent, [handle]);
    else if (Array.isArray(siblings)) siblings.push(handle);
    else siblings.add(handle);
  }

  private childSet(parent: Handle | undefined): Set<Handle> | undefined {
    let children = this.children.get(parent);
    if (Array.isArray(children)) this.children.set(parent, (children = new Set(children)));
    return children;
  }

  private unlink({ handle, parent }: Entity): void {
    const siblings = this.childSet(parent)!;
    siblings.delete(handle);
    if (siblings.size === 0) this.children.delete(parent);
  }

  private forgetPoses(root: Handle): void {
    if (!this.poses[slotOf(root)]) return;
    const pending = [root];
    for (let handle = pending.pop(); handle !== undefined; handle = pending.pop()) {
      if (!this.poses[slotOf(handle)]) continue;
      this.poses[slotOf(handle)] = undefined;
      for (const child of this.children.get(handle) ?? NO_CHILDREN) pending.push(child);
    }
  }
}
