/** What a builder leaves when it is taken away. */
import type { Transaction } from '../history';
import { getPath, withKey } from '../json/value';
import { instanceRootOf, prefabsWithin, restateEntity } from '../prefab';
import { buildsForInstance, buildsIn, looksBuilt } from '../prefab/builds';
import { collapseRoot } from '../prefab/collapse';
import { canonicalKey, memberId } from '../prefab/keys';
import type { Entity, Handle, World } from '../world';
import { giveBack, inPrefab } from './instances';
import { ownedUnder } from './ownership';
import { reconcile } from './reconcile';
import { BUILDER, noStamp, readState, writeState } from './state';
import { removeBuilt } from './strays';

/** Takes away the output of an entity that no longer has a builder, and the state of its build. */
export function clearBuild(tx: Transaction, handle: Handle): void {
  giveBack(tx, handle);
  reconcile(tx, [], handle, tx.world.get(handle).id!);
  tx.setEditorKey(handle, 'build', undefined);
}

/** Whether part of an instance has output of its own, from a builder that the prefab no longer gives it. */
export function isAbandoned(world: World, entity: Entity): boolean {
  if (!lostBuilder(world, entity) && lostTargets(entity).length === 0) return false;
  // A prefab that cannot be read may well have it.
  const root = instanceRootOf(world, entity.handle);
  return !!root && !prefabsWithin([root.instance.prefab]).some(({ failure }) => failure);
}

/** Makes such entities show their prefab again. Answers whether there were any. */
export function clearAbandoned(tx: Transaction, candidates: readonly Handle[]): boolean {
  const { world } = tx;
  const abandoned = candidates.filter((handle) => isAbandoned(world, world.get(handle)));
  for (const handle of abandoned) if (world.has(handle)) followPrefab(tx, handle);
  return abandoned.length > 0;
}

function lostBuilder(world: World, entity: Entity): boolean {
  if (!entity.link || !buildsForInstance(entity.editor) || inPrefab(world, entity)) return false;
  return getPath(entity.components, [BUILDER, 'source']) === undefined;
}

/** Of an instance's root: the keys of targets with output of their own that have left the prefab altogether. */
function lostTargets({ instance }: Entity): string[] {
  if (!instance) return [];
  const { overrides } = instance.stored.prefab;
  return Object.keys(overrides).filter(
    (key) =>
      buildsForInstance(overrides[key].editor) && canonicalKey(instance.prefab.tree, key) === undefined,
  );
}

function followPrefab(tx: Transaction, handle: Handle): void {
  const { world } = tx;
  const entity = world.get(handle);
  const isLost = lostBuilder(world, entity);
  if (isLost) {
    clearBuild(tx, handle);
    tx.removeComponent(handle, BUILDER);
  }
  const root = instanceRootOf(world, handle)!;
  const { prefab } = root.instance;
  const saved = collapseRoot(world, root);
  let { overrides } = saved.prefab;
  // Like any override, their params and pins wait in case the entity comes back.
  for (const key of lostTargets(entity)) {
    const { editor = {} } = overrides[key];
    const state = { ...readState(editor), ...noStamp(), forInstance: false };
    removeBuilt(tx, ownedUnder(world, root.handle, memberId(root.id, prefab.tree, key)).byKey, state);
    overrides = withKey(overrides, key, {
      ...overrides[key],
      editor: withKey(editor, 'build', writeState(state)),
    });
  }
  // The prefab may have kept its output as plain entities.
  const removed = saved.prefab.removed.filter((key) => {
    const kept = prefab.tree.entities.get(key);
    const isFreed = isLost && kept?.parent === entity.link!.key && !buildsIn(prefab).builders.has(key);
    return !looksBuilt(key) || (kept && !isFreed);
  });
  restateEntity(
    tx,
    root.handle,
    { ...saved, prefab: { ...saved.prefab, overrides, removed } },
    { get: () => prefab },
  );
}
