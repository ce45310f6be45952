import { KilnError } from '../base/problem';
import type { DocumentKind } from '../document/types';
import type { Transaction } from '../history';
import {
  composeTransforms,
  IDENTITY,
  isFiniteTransform,
  rebase,
  transformsEqual,
  type Transform3D,
} from '../math';
import { isInner } from '../prefab';
import { isUiElement } from '../ui';
import { displayName, type Entity, type Handle, type World } from '../world';

function samePlace(a: Transform3D, b: Transform3D, reach: number): boolean {
  const near = (x: number, y: number, size: number): boolean =>
    Math.abs(x - y) <= 1e-4 * Math.max(size, Math.abs(y));
  return [0, 1, 2].every(
    (i) => near(a.position[i], b.position[i], reach) && near(a.scale[i], b.scale[i], 1e-3),
  );
}

/** The local transform that keeps an entity in place as its parent's pose changes. Throws if there is none. */
export function transformUnder(entity: Entity, from: Transform3D, to: Transform3D): Transform3D | undefined {
  // Screen UI is laid out inside its parent's box, so it has no world pose to keep.
  if (isUiElement(entity.components) || transformsEqual(from, to)) return entity.transform;
  const local = entity.transform ?? IDENTITY;
  const moved = rebase(local, from, to);
  const pose = composeTransforms(from, local);
  const reach = Math.max(1, ...pose.position.map(Math.abs), ...to.position.map(Math.abs));
  if (isFiniteTransform(moved) && samePlace(composeTransforms(to, moved), pose, reach)) return moved;
  const message = `"${displayName(entity)}" cannot stay where it is: the new parent is scaled to zero, or nearly.`;
  throw new KilnError('flat-parent', message, { entity: entity.id });
}

function plannedTransform(
  world: World,
  kind: DocumentKind,
  entity: Entity,
  parent: Handle | undefined,
): Transform3D | undefined {
  const refuse = (code: string, message: string): KilnError =>
    new KilnError(code, message, { entity: entity.id });
  const refusal = world.checkSetParent(entity.handle, parent);
  if (refusal) throw refusal;
  if (isInner(entity)) {
    throw refuse(
      'inside-prefab',
      `"${displayName(entity)}" is part of a prefab. Unpack the instance, or move it in the prefab.`,
    );
  }
  if (kind === 'prefab' && parent === undefined) throw refuse('prefab-root', 'A prefab has only one root.');
  const transform = transformUnder(entity, world.worldTransform(entity.parent), world.worldTransform(parent));
  if (entity.transform?.zLocked && transform?.position[2] !== entity.transform.position[2]) {
    throw refuse(
      'z-locked',
      `"${displayName(entity)}" is locked to its Z, which this parent would change. Unlock Z first.`,
    );
  }
  return transform;
}

/** Why `reparent` would refuse, or undefined if it would not. Changes nothing, and works on a mirror too. */
export function reparentRefusal(
  world: World,
  kind: DocumentKind,
  handles: readonly Handle[],
  parent: Handle | undefined,
): KilnError | undefined {
  try {
    for (const entity of handles.map((handle) => world.get(handle))) {
      if (entity.parent !== parent) plannedTransform(world, kind, entity, parent);
    }
    return undefined;
  } catch (error) {
    if (error instanceof KilnError) return error;
    throw error;
  }
}

/** Moves entities under `parent`, each keeping its pose in the world. */
export function reparent(
  tx: Transaction,
  kind: DocumentKind,
  handles: readonly Handle[],
  parent: Handle | undefined,
): void {
  for (const handle of handles) {
    const entity = tx.world.get(handle);
    if (entity.parent === parent) continue;
    const transform = plannedTransform(tx.world, kind, entity, parent);
    tx.setParent(handle, parent);
    tx.setTransform(handle, transform);
  }
}
