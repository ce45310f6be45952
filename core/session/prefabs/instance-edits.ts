/** The prefab requests that change only the document. */
import { newEntityId } from '../../base/ids';
import { KilnError } from '../../base/problem';
import { stage } from '../../base/steps';
import { giveBack, giveBackAll, prepareUnpack } from '../../build/instances';
import { remapEditor } from '../../build/remap';
import { bringIntoSight } from '../../edit';
import { EMPTY_OBJECT } from '../../json/value';
import { IDENTITY, keepPose, type Vec3 } from '../../math';
import { restateEntity, restateInPlace } from '../../prefab';
import { collapseRoot } from '../../prefab/collapse';
import { withCorners } from '../../prefab/corners';
import { insertInSteps } from '../../prefab/load';
import { replacePrefab } from '../../prefab/replace';
import { withoutOverrides } from '../../prefab/revert';
import { unpackInSteps } from '../../prefab/unpack';
import { fileNameOf, stemOf } from '../../project';
import type { OverrideScope, ReplaceReport } from '../../protocol/features/prefabs';
import { displayName, type World } from '../../world';
import { editMany } from '../edit/hand-edit';
import type { OpenDocument } from '../open-document';
import type { Session } from '../session';
import { buildersIn, overridesIn, requireCurrent, requireInstance, requirePrefab } from './lookup';

export function place(
  session: Session,
  document: OpenDocument,
  { path, position, parent }: { path: string; position?: Vec3; parent?: string },
): { id: string } | Promise<{ id: string }> {
  const { world } = document;
  const prefab = requirePrefab(session, document.path, path);
  const { root } = prefab.tree;
  const id = newEntityId(stemOf(path), (other) => world.find(other) !== undefined);
  const own = root.transform ?? IDENTITY;
  // A place on the plane says nothing about depth, so the prefab's own stays.
  const pose = position && {
    ...own,
    position: [position[0], position[1], position[2] || own.position[2]] as const,
  };
  const above = world.worldTransform(parent === undefined ? undefined : world.require(parent));
  const instance = {
    ...{ id, parent, components: EMPTY_OBJECT, disabled: false, editor: EMPTY_OBJECT },
    transform: pose && { ...own, position: keepPose(above, pose).position },
    prefab: { source: prefab.source, overrides: {}, removed: [] },
  };
  const label = `Place ${root.name || stemOf(path)}`;
  return editMany(session, { document: document.id, label, size: prefab.size }, function* (tx) {
    // A job starts again if the prefab's file changes.
    const current = requirePrefab(session, document.path, path);
    const [handle] = yield* insertInSteps(tx, [withCorners(instance, current.tree)], { get: () => current });
    bringIntoSight(tx, handle);
    return { id };
  });
}

export function revert(document: OpenDocument, scopes: readonly OverrideScope[]): void {
  const restores = scopes.every(({ field }) => field?.kind === 'removed');
  document.edit({ label: restores ? 'Restore entity' : 'Revert to prefab' }, (tx) => {
    for (const scope of scopes) {
      // Reverting a builder whole takes the instance's hand work on its output too.
      for (const { handle } of buildersIn(tx.world, scope))
        if (tx.world.has(handle)) giveBack(tx, handle, { discard: true });
      const root = requireInstance(tx.world, scope.instance);
      const { prefab } = root.instance;
      let instance = collapseRoot(tx.world, root);
      // Restoring an entity uncovers its own overrides, which reverting everything must take too.
      for (let uncovered = true; uncovered;) {
        const overrides = overridesIn(instance, prefab, scope);
        instance = withoutOverrides(instance, prefab, overrides);
        uncovered = scope.key === undefined && overrides.some(({ field }) => field.kind === 'removed');
      }
      restateInPlace(tx, root.handle, instance, { get: () => prefab });
    }
  });
}

/** The distinct instances that these entities belong to. */
function instanceIds(world: World, entities: readonly string[]): string[] {
  if (entities.length === 0) throw new KilnError('not-an-instance', 'Select a prefab instance first.');
  return [...new Set(entities.map((id) => requireInstance(world, id).id))];
}

export function unpack(
  session: Session,
  document: OpenDocument,
  entities: readonly string[],
  completely = false,
): void | Promise<void> {
  const ids = instanceIds(document.world, entities);
  const roots = ids.map((id) => requireInstance(document.world, id));
  const label = `Unpack ${ids.length === 1 ? displayName(roots[0]) : `${ids.length.toLocaleString('en')} instances`}`;
  const size = roots.reduce((sum, { instance }) => sum + instance.prefab.size, 0);
  return editMany(session, { document: document.id, label, size }, function* (tx) {
    const { registry } = session.components;
    for (const id of ids) requireCurrent(session, document, requireInstance(tx.world, id), 'unpack');
    for (const [done, id] of ids.entries()) {
      const root = requireInstance(tx.world, id);
      const bareIds = document.kind === 'prefab' && root.parent === undefined;
      const finish = prepareUnpack(tx, root);
      const unpacking = unpackInSteps(tx, root, { registry, completely, bareIds, remapEditor });
      yield* stage(done / ids.length, (done + 1) / ids.length, unpacking);
      finish();
    }
  });
}

export function replace(
  session: Session,
  document: OpenDocument,
  entities: readonly string[],
  path: string,
): ReplaceReport {
  const prefab = requirePrefab(session, document.path, path);
  const [dropped, stale] = [new Set<string>(), new Set<string>()];
  document.edit({ label: `Replace with ${fileNameOf(path)}` }, (tx) => {
    for (const id of instanceIds(tx.world, entities)) {
      giveBackAll(tx, requireInstance(tx.world, id));
      const root = requireInstance(tx.world, id);
      const replacement = replacePrefab(collapseRoot(tx.world, root), root.instance.prefab, prefab);
      restateEntity(tx, root.handle, replacement.instance, { get: () => prefab });
      for (const item of replacement.dropped) dropped.add(item);
      for (const key of replacement.stale) stale.add(key);
    }
  });
  return { dropped: [...dropped], stale: [...stale] };
}
