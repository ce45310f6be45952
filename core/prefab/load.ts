/** The ways in which documents become entities. */
import { finish, type Steps } from '../base/steps';
import type { EntityDocument, SceneDocument } from '../document/types';
import { Transaction } from '../history';
import { EMPTY_OBJECT } from '../json/value';
import type { Transform3D } from '../math/transform';
import { World, type Handle } from '../world';
import {
  checkEntityCount,
  expandEntities,
  parentsFirstInSteps,
  visitParentsFirst,
  type PrefabSource,
} from './expand';
import { problemError, type PrefabLibrary } from './library';
import { prefabProblems } from './problems';

/** A missing or broken prefab gives a placeholder; `prefabProblems` says which. */
export function loadWorld(document: SceneDocument, prefabs: PrefabSource): World {
  const entities = expandEntities(document.entities, prefabs);
  const world = World.withRoom(entities.length);
  world.header = { metadata: document.metadata, extra: document.extra };
  visitParentsFirst(
    entities,
    (id) => world.find(id),
    (entity, parent) => world.spawn(entity, parent),
  );
  return world;
}

/**
 * Adds entities under their own ids, and answers with their handles in the order given.
 * A parent may be among them or in the World; those that name none go under `parent`.
 */
export function insertEntities(
  tx: Transaction,
  entities: readonly EntityDocument[],
  prefabs: PrefabSource,
  parent?: Handle,
): Handle[] {
  return finish(insertInSteps(tx, entities, prefabs, parent));
}

export function* insertInSteps(
  tx: Transaction,
  entities: readonly EntityDocument[],
  prefabs: PrefabSource,
  parent?: Handle,
): Steps<Handle[]> {
  const { world } = tx;
  yield* parentsFirstInSteps(
    expandEntities(entities, prefabs, world.size),
    (id) => world.find(id),
    (entity, named) => tx.spawn(entity, named ?? parent),
  );
  return entities.map(({ id }) => world.require(id));
}

/** The document with every instance replaced by plain entities. Any problem with a prefab is thrown. */
export function expandDocument(document: SceneDocument, prefabs: PrefabSource): SceneDocument {
  const error = prefabProblems(document, prefabs).find(({ severity }) => severity === 'error');
  if (error) throw problemError(error);
  const entities = expandEntities(document.entities, prefabs).map(
    ({ id, name, parent, transform, components, disabled, editor, extra }): EntityDocument => ({
      ...{ id, name, parent, transform, components, disabled, editor, extra },
    }),
  );
  return { ...document, entities };
}

export interface SpawnOptions {
  readonly parent?: Handle;
  /** These two replace the root's own. */
  readonly name?: string;
  readonly transform?: Transform3D;
}

export interface SpawnedPrefab {
  readonly root: Handle;
  /** Every entity made, each after its parent. */
  readonly entities: readonly Handle[];
  /** By the id that the entity has in the expanded prefab. */
  readonly byAuthoredId: ReadonlyMap<string, Handle>;
}

/**
 * Makes a prefab's whole subtree, or throws and makes nothing. The entities have no id and no link:
 * a prefab's ids name entities inside it, and two spawns would collide on every one.
 */
export function spawnPrefab(
  target: World | Transaction,
  source: string,
  library: PrefabLibrary,
  options: SpawnOptions = {},
): SpawnedPrefab {
  const world = target instanceof World ? target : target.world;
  const { tree } = library.require(source);
  checkEntityCount(world.size + tree.entities.size, 'The world');
  // Only the root can be refused, by its parent or its transform, and it comes first.
  const spawnAll = (tx: Transaction): SpawnedPrefab => {
    const byAuthoredId = new Map<string, Handle>();
    for (const { key, parent, name, transform, components, disabled, order } of tree.entities.values()) {
      const editor = parent === undefined || order === undefined ? EMPTY_OBJECT : { order };
      const fields = { name, transform, components, disabled, editor };
      const handle =
        parent === undefined
          ? tx.spawn(
              { ...fields, name: options.name ?? name, transform: options.transform ?? transform },
              options.parent,
            )
          : tx.spawn(fields, byAuthoredId.get(parent));
      byAuthoredId.set(key, handle);
    }
    return { root: byAuthoredId.get(tree.root.key)!, entities: [...byAuthoredId.values()], byAuthoredId };
  };
  return target instanceof World ? Transaction.run(world, spawnAll).result : spawnAll(target);
}
