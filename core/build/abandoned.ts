/** What a builder leaves when it is taken away. */
import type { Transaction } from '../history';
import { getPath } from '../json/value';
import { instanceRootOf, prefabsWithin, restateEntity } from '../prefab';
import { buildsForInstance, buildsIn, looksBuilt } from '../prefab/builds';
import { collapseRoot } from '../prefab/collapse';
import type { Entity, Handle, World } from '../world';
import { giveBack, inPrefab } from './instances';
import { reconcile } from './reconcile';
import { BUILDER } from './state';

/** Takes away the output of an entity that no longer has a builder, and the state of its build. */
export function clearBuild(tx: Transaction, handle: Handle): void {
  giveBack(tx, handle);
  reconcile(tx, [], handle, tx.world.get(handle).id!);
  tx.setEditorKey(handle, 'build', undefined);
}

/** Whether part of an instance has output of its own, from a builder that the prefab no longer gives it. */
export function isAbandoned(world: World, entity: Entity): boolean {
  if (!entity.link || !buildsForInstance(entity.editor) || inPrefab(world, entity)) return false;
  if (getPath(entity.components, [BUILDER, 'source']) !== undefined) return false;
  // A prefab that cannot be read may well have it.
  const root = instanceRootOf(world, entity.handle);
  return !!root && !prefabsWithin([root.instance.prefab]).some(({ failure }) => failure);
}

/** Makes such entities show their prefab again, which may have kept its output as plain entities. Answers whether there were any. */
export function clearAbandoned(tx: Transaction, candidates: readonly Handle[]): boolean {
  const { world } = tx;
  let found = false;
  for (const handle of candidates) {
    if (!world.has(handle) || !isAbandoned(world, world.get(handle))) continue;
    found = true;
    clearBuild(tx, handle);
    tx.removeComponent(handle, BUILDER);
    const root = instanceRootOf(world, handle)!;
    const { prefab } = root.instance;
    const wasReplaced = (key: string): boolean => {
      const kept = prefab.tree.entities.get(key);
      return (
        looksBuilt(key) &&
        (!kept || (kept.parent === world.get(handle).link!.key && !buildsIn(prefab).builders.has(key)))
      );
    };
    const saved = collapseRoot(world, root);
    const removed = saved.prefab.removed.filter((key) => !wasReplaced(key));
    restateEntity(tx, root.handle, { ...saved, prefab: { ...saved.prefab, removed } }, { get: () => prefab });
  }
  return found;
}
