import { newEntityId } from '../base/ids';
import { checkLimit } from '../base/limits';
import { KilnError } from '../base/problem';
import type { DocumentKind } from '../document/types';
import type { Transaction } from '../history';
import type { JsonObject } from '../json/value';
import { IDENTITY, keepPose, type Vec2, type Vec3 } from '../math';
import { isUiElement } from '../ui';
import { displayName, orderOf, topmost, type Handle, type World } from '../world';
import { sortedChildren } from './order';
import { reparent } from './reparent';
import { listReferencesTo } from './tiled-references';

export interface NewEntity {
  readonly name: string;
  readonly parent?: Handle;
  /** In the world. Without it the entity sits on its parent, and `scale` is local. */
  readonly position?: Vec2 | Vec3;
  readonly scale?: Vec3;
  readonly components?: JsonObject;
}

/** A prefab has one root, so what is added at its top level goes under that. */
export function parentForNew(
  world: World,
  kind: DocumentKind,
  parent: Handle | undefined,
): Handle | undefined {
  return parent ?? (kind === 'prefab' ? [...world.childrenOf(undefined)][0] : undefined);
}

export function addEntity(tx: Transaction, kind: DocumentKind, entity: NewEntity): Handle {
  const { world } = tx;
  const { name, position, components, scale = IDENTITY.scale } = entity;
  checkLimit('entities', world.size + 1);
  const parent = parentForNew(world, kind, entity.parent);
  const around = world.worldTransform(parent);
  const transform = position
    ? keepPose(around, {
        ...IDENTITY,
        position: [position[0], position[1], position[2] ?? around.position[2]],
        scale,
      })
    : { ...IDENTITY, scale };
  const id = newEntityId(name, (other) => world.find(other) !== undefined);
  return tx.spawn({ id, name, transform, components }, parent);
}

export function refusePrefabRoot(
  world: World,
  kind: DocumentKind,
  handles: readonly Handle[],
  verb: string,
): void {
  const root =
    kind === 'prefab' &&
    handles.map((handle) => world.get(handle)).find(({ parent }) => parent === undefined);
  if (!root) return;
  const message = `"${displayName(root)}" cannot be ${verb}: a prefab has exactly one root.`;
  throw new KilnError('prefab-root', message, { entity: root.id });
}

export function deleteEntities(tx: Transaction, kind: DocumentKind, handles: readonly Handle[]): void {
  const roots = topmost(tx.world, handles);
  refusePrefabRoot(tx.world, kind, roots, 'deleted');
  listReferencesTo(tx, roots);
  for (const root of roots) tx.despawn(root);
}

/** Puts entities under a new one, which takes the place of the first. Nothing moves in the world. */
export function groupEntities(tx: Transaction, kind: DocumentKind, handles: readonly Handle[]): Handle {
  const { world } = tx;
  const roots = topmost(world, handles);
  if (roots.length === 0) throw new KilnError('nothing-selected', 'There is nothing to group.');
  refusePrefabRoot(world, kind, roots, 'grouped');
  const first = world.get(roots[0]);
  const group = addEntity(tx, kind, { name: 'Group', parent: first.parent });
  const siblings = roots.map((root) => world.get(root)).filter((entity) => entity.parent === first.parent);
  if (!siblings.some(({ components }) => isUiElement(components))) {
    // Whole units, so that the children's numbers stay as short as they were.
    const middle = (axis: number): number =>
      Math.round(
        siblings.reduce((sum, { transform }) => sum + (transform?.position[axis] ?? 0), 0) / siblings.length,
      ) + 0;
    tx.setTransform(group, { ...IDENTITY, position: [middle(0), middle(1), 0] });
  }
  tx.setEditorKey(group, 'order', orderOf(first));
  reparent(tx, kind, roots, group);
  return group;
}

/** Replaces each entity by its children, which it returns. One that has none stays. */
export function ungroupEntities(tx: Transaction, kind: DocumentKind, handles: readonly Handle[]): Handle[] {
  const { world } = tx;
  const groups = topmost(world, handles).filter((handle) => world.childrenOf(handle).size > 0);
  refusePrefabRoot(world, kind, groups, 'ungrouped');
  return groups.flatMap((handle) => {
    const group = world.get(handle);
    if (Object.keys(group.components).length > 0) {
      const message = `Ungrouping would delete the components of "${displayName(group)}". Remove them first.`;
      throw new KilnError('not-a-group', message, { entity: group.id });
    }
    const children = sortedChildren(world, handle).map((child) => child.handle);
    reparent(tx, kind, children, group.parent);
    tx.despawn(handle);
    return children;
  });
}
