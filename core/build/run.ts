import { Transaction } from '../history';
import { getKey, type Json } from '../json/value';
import type { Entity, EntityChange, EntityFields, Handle, World } from '../world';
import { childKey } from './keys';
import { NO_LIFECYCLES, type BuildRecord, type Lifecycles, type Placement } from './records';

/** What a builder spawns with. Entities that it spawns straight on `world` are captured as well. */
export interface CaptureScope {
  readonly world: World;
  /** Runs the lifecycles of the components in `fields`. */
  spawn(fields: Partial<EntityFields>, parent?: Handle): Handle;
  /** Sets a component and runs its lifecycle. */
  attach(entity: Handle, key: string, payload: Json): void;
  /** The record names the prefab, which is expanded where the record lands. */
  place(placement: Placement, fields: Partial<EntityFields>, parent?: Handle): Handle;
}

/**
 * Calls `builder` and composes the entities that it created into records, parents first and otherwise in
 * the order of creation. The World is left as it was, also when the builder throws.
 */
export function run(
  world: World,
  builder: (scope: CaptureScope) => void,
  lifecycles: Lifecycles = NO_LIFECYCLES,
): BuildRecord[] {
  const tracker = world.track();
  const placements = new Map<Handle, Placement>();
  const madeByComponents = new Set<Handle>();

  function runLifecycle(entity: Handle, key: string): void {
    Transaction.run(world, (tx) => {
      lifecycles.get(key)?.(tx, entity, world.component(entity, key));
      for (const { handle, before } of tx.changes()) if (!before) madeByComponents.add(handle);
    });
  }

  const scope: CaptureScope = {
    world,
    spawn(fields, parent) {
      const entity = world.spawn(fields, parent);
      for (const key of lifecycles.keys()) {
        if (getKey(world.get(entity).components, key) !== undefined) runLifecycle(entity, key);
      }
      return entity;
    },
    attach(entity, key, payload) {
      world.setComponent(entity, key, payload);
      runLifecycle(entity, key);
    },
    place(placement, fields, parent) {
      const entity = world.spawn(fields, parent);
      placements.set(entity, placement);
      return entity;
    },
  };

  try {
    builder(scope);
    const created: Entity[] = [];
    for (const { handle, before, after } of tracker.peek()) {
      if (!before && after && !madeByComponents.has(handle)) created.push(after);
    }
    return compose(created, placements);
  } finally {
    tracker.dispose();
    takeBack(world, tracker.take());
  }
}

function compose(created: readonly Entity[], placements: ReadonlyMap<Handle, Placement>): BuildRecord[] {
  const entities = new Map(created.map((entity) => [entity.handle, entity]));
  const parentOf = ({ parent }: Entity): Entity | undefined =>
    parent === undefined ? undefined : entities.get(parent);

  const counts = new Map<Entity | undefined, Map<string, number>>();
  const ranks = new Map<Entity, number>();
  for (const entity of created) {
    let siblings = counts.get(parentOf(entity));
    if (!siblings) counts.set(parentOf(entity), (siblings = new Map()));
    const rank = (siblings.get(entity.name ?? '') ?? 0) + 1;
    siblings.set(entity.name ?? '', rank);
    if (rank > 1) ranks.set(entity, rank);
  }

  const records = new Map<Entity | undefined, BuildRecord>();
  for (const next of created) {
    // A builder may put an entity under one that it creates later.
    const chain: Entity[] = [];
    for (let at: Entity | undefined = next; at && !records.has(at); at = parentOf(at)) chain.push(at);
    for (const entity of chain.reverse()) {
      const { name, transform, components, disabled } = entity;
      const parent = records.get(parentOf(entity))?.key;
      const key = childKey(parent, name ?? '', ranks.get(entity) ?? 1);
      const placement = placements.get(entity.handle);
      records.set(entity, { key, parent, name, transform, components, disabled, placement });
    }
  }
  return [...records.values()];
}

/** Undoes the changes to entities that were there before, and despawns the others. */
function takeBack(world: World, changes: readonly EntityChange[]): void {
  const earlier = changes.flatMap(({ before }) => (before ? [before] : []));
  for (const { handle } of earlier) if (world.has(handle)) world.setParent(handle, undefined);
  for (const { handle, before } of changes) if (!before && world.has(handle)) world.despawn(handle);
  for (const entity of earlier) {
    if (world.has(entity.handle)) world.update(entity.handle, entity);
    else world.restore([{ ...entity, parent: undefined }]);
  }
  for (const { handle, parent } of earlier) world.setParent(handle, parent);
}
