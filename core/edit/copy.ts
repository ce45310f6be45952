import { newEntityId } from '../base/ids';
import { eachInSteps, mapInSteps, SMALL_ITEMS, stage, type Steps } from '../base/steps';
import { builtIds, remapBuilds } from '../build';
import { namesEntity } from '../build/scene/reader';
import { BUILDER, readState } from '../build/state';
import { meansEntity, type ComponentRegistry, type Reference } from '../components';
import type { EntityDocument } from '../document/types';
import type { Transaction } from '../history';
import { withKey } from '../json/value';
import { collapseSubtrees, isInner, resolveEntityReference, type PrefabSource } from '../prefab';
import { insertInSteps } from '../prefab/load';
import { orderOf, topmost, type Handle, type World } from '../world';
import { inOrderOf } from './order';
import { rewriteEntity } from './saved-form';

/** The saved form of whole subtrees, able to stand outside the instances that they may be part of. */
export function extract(
  world: World,
  registry: ComponentRegistry,
  roots: readonly Handle[],
): EntityDocument[] {
  return collapseSubtrees(world, roots).map((entity) => {
    const handle = world.require(entity.id);
    if (!isInner(world.get(handle))) return entity;
    const inFull = (reference: Reference): string | undefined => {
      const target = meansEntity(reference)
        ? resolveEntityReference(world, handle, reference.value)
        : undefined;
      return target === undefined ? undefined : world.get(target).id;
    };
    const editor = withKey(entity.editor, 'order', orderOf(world.get(handle)));
    return { ...rewriteEntity(registry, entity, inFull, { loose: true }), editor };
  });
}

/** Copies under new ids, in the same order. References among them follow; references to anything else stay. */
export function* withNewIds(
  world: World,
  registry: ComponentRegistry,
  originals: readonly EntityDocument[],
): Steps<EntityDocument[]> {
  const ids = new Map<string, string>();
  const used = new Set<string>();
  const isTaken = (id: string): boolean => used.has(id) || world.find(id) !== undefined;
  const naming = eachInSteps(originals, ({ id, name }) => {
    ids.set(id, newEntityId(name || id, isTaken));
    used.add(ids.get(id)!);
  });
  yield* stage(0, 0.4, naming);
  builtIds(originals, ids, isTaken);
  yield 0.5;

  const instances = new Set(originals.filter(({ prefab }) => prefab).map(({ id }) => id));
  const follow = (id: string): string | undefined => {
    if (ids.has(id)) return ids.get(id);
    for (let slash = id.indexOf('/'); slash >= 0; slash = id.indexOf('/', slash + 1)) {
      if (instances.has(id.slice(0, slash))) return ids.get(id.slice(0, slash)) + id.slice(slash);
    }
    return undefined;
  };
  const rewrite =
    (holder: EntityDocument) =>
    (reference: Reference): string | undefined => {
      const isParam =
        reference.component === BUILDER &&
        namesEntity(holder, readState(holder.editor).reads, reference.value);
      return isParam || meansEntity(reference) ? follow(reference.value) : undefined;
    };
  const copyOf = (entity: EntityDocument): EntityDocument => ({
    ...rewriteEntity(registry, entity, rewrite(entity), { loose: true }),
    id: ids.get(entity.id)!,
    parent: entity.parent === undefined ? undefined : (follow(entity.parent) ?? entity.parent),
  });
  const copies = yield* stage(0.5, 0.7, mapInSteps(originals, copyOf, SMALL_ITEMS));
  const remapped = remapBuilds(copies, ids);
  yield 0.9;
  return inOrderOf(originals, remapped);
}

/** Copies subtrees beside themselves, and returns the copies of the topmost of `handles`. */
export function* duplicateEntities(
  tx: Transaction,
  registry: ComponentRegistry,
  prefabs: PrefabSource,
  handles: readonly Handle[],
): Steps<Handle[]> {
  const { world } = tx;
  const roots = topmost(world, handles);
  const originals = extract(world, registry, roots);
  const renamed = yield* stage(0.1, 0.7, withNewIds(world, registry, originals));
  const copies = yield* stage(0.7, 1, insertInSteps(tx, renamed, prefabs));
  const copyOf = new Map(originals.map(({ id }, index) => [id, copies[index]]));
  return roots.map((root) => copyOf.get(world.get(root).id!)!);
}
