import { componentType } from '../components';
import type { Json } from '../json/value';
import type { ChangeTracker, Entity, Handle, World } from '../world';

const NONE: ReadonlySet<Handle> = new Set();

/** An entity's components of one type, parts included, by key. */
export function partsOf(entity: Entity, type: string): [key: string, payload: Json][] {
  return Object.entries(entity.components).filter(([key]) => componentType(key) === type);
}

/** The enabled entities of a World by component type, so that a step costs what is running and not what exists. */
export class Roster {
  private readonly tracker: ChangeTracker;
  private readonly active = new Map<Handle, Entity['components']>();
  private readonly byType = new Map<string, Set<Handle>>();
  private touched = new Set<Handle>();

  constructor(private readonly world: World) {
    this.tracker = world.track();
    const seen = new Set<Handle>();
    for (const root of world.childrenOf(undefined)) this.enrolSubtree(root, seen);
  }

  isActive(handle: Handle): boolean {
    this.catchUp();
    return this.active.has(handle);
  }

  with(type: string): Handle[] {
    this.catchUp();
    return [...(this.byType.get(type) ?? NONE)];
  }

  /** Counts the entities of a type as changed, for when a file that they depend on has. */
  touch(type: string): void {
    for (const handle of this.with(type)) this.touched.add(handle);
  }

  /** Whatever was changed, carried along by a parent or despawned since the last call. */
  takeTouched(): Set<Handle> {
    this.catchUp();
    const { touched } = this;
    this.touched = new Set();
    return touched;
  }

  private catchUp(): void {
    if (this.tracker.isEmpty) return;
    const seen = new Set<Handle>();
    for (const { handle, before, after } of this.tracker.take()) {
      if (!after) this.enrol(handle, undefined);
      else this.enrolSubtree(handle, seen, before && sameStanding(before, after));
    }
  }

  /** `seen` spares a subtree that was walked already, unless an ancestor has since switched it on or off. */
  private enrolSubtree(root: Handle, seen: Set<Handle>, alone = false): void {
    const pending = [root];
    for (let next = 0; next < pending.length; next++) {
      const entity = this.world.get(pending[next]);
      const { handle, parent } = entity;
      const enabled = !entity.disabled && (parent === undefined || this.active.has(parent));
      const switched = enabled !== this.active.has(handle);
      this.enrol(handle, enabled ? entity.components : undefined);
      if (!switched && (alone || seen.has(handle))) continue;
      seen.add(handle);
      for (const child of this.world.childrenOf(handle)) pending.push(child);
    }
  }

  private enrol(handle: Handle, components: Entity['components'] | undefined): void {
    this.touched.add(handle);
    const earlier = this.active.get(handle);
    if (earlier === components) return;
    const types = new Set(Object.keys(components ?? {}).map(componentType));
    for (const type of Object.keys(earlier ?? {}).map(componentType)) {
      if (!types.has(type)) this.byType.get(type)?.delete(handle);
    }
    for (const type of types) this.byType.set(type, (this.byType.get(type) ?? new Set<Handle>()).add(handle));
    if (components) this.active.set(handle, components);
    else this.active.delete(handle);
  }
}

/** Whether a change leaves the entity's descendants as they were. */
function sameStanding(before: Entity, after: Entity): boolean {
  return (
    before.transform === after.transform &&
    before.parent === after.parent &&
    Object.keys(before.components).length === Object.keys(after.components).length
  );
}
