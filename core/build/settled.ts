/**
 * Which record each placed prefab was last made to agree with. Entities are values, so any edit forgets it. A rebuild
 * that changes a few of its records then costs a comparison of records, and no look at prefabs or payloads.
 */
import { jsonEqual, type Json } from '../json/value';
import { transformsEqual } from '../math';
import type { Entity, Prefab } from '../world';
import type { BuildRecord, Placement } from './records';

const settled = new WeakMap<Entity, { readonly record: BuildRecord; readonly prefab: Prefab }>();

export function markSettled(entity: Entity, record: BuildRecord, prefab: Prefab): void {
  settled.set(entity, { record, prefab });
}

export function isSettled(entity: Entity, record: BuildRecord, prefab: Prefab): boolean {
  const last = settled.get(entity);
  if (!last || last.prefab !== prefab) return false;
  const was = last.record;
  return (
    was === record ||
    (was.name === record.name &&
      was.disabled === record.disabled &&
      transformsEqual(was.transform, record.transform) &&
      jsonEqual(was.components, record.components) &&
      samePlacement(was.placement!, record.placement!))
  );
}

function samePlacement(a: Placement, b: Placement): boolean {
  const same = (one: unknown, other: unknown): boolean => jsonEqual(one as Json, other as Json);
  const [was, is] = [a.transform ?? {}, b.transform ?? {}];
  return (
    a.source === b.source &&
    same(was.position, is.position) &&
    same(was.rotation, is.rotation) &&
    same(was.scale, is.scale) &&
    was.zLocked === is.zLocked &&
    same(a.overrides, b.overrides) &&
    same(a.removed, b.removed) &&
    same(a.innerTransforms, b.innerTransforms)
  );
}
