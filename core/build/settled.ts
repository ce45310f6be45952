/**
 * Which record each built entity was last made to agree with. Entities are values, so any edit forgets it. A rebuild
 * that changes a few of its records then costs a comparison of records, and no look at prefabs or payloads.
 */
import { jsonEqual, type Json } from '../json/value';
import { transformsEqual } from '../math';
import type { Entity, Prefab } from '../world';
import type { BuildRecord } from './records';

const settled = new WeakMap<Entity, { readonly record: BuildRecord; readonly prefab?: Prefab }>();

export function markSettled(entity: Entity, record: BuildRecord, prefab: Prefab | undefined): void {
  settled.set(entity, { record, prefab });
}

export function isSettled(entity: Entity, record: BuildRecord, prefab: Prefab | undefined): boolean {
  const last = settled.get(entity);
  if (!last || last.prefab !== prefab) return false;
  const was = last.record;
  return (
    was === record ||
    (was.name === record.name &&
      was.disabled === record.disabled &&
      transformsEqual(was.transform, record.transform) &&
      jsonEqual(was.components, record.components) &&
      jsonEqual(was.placement as Json | undefined, record.placement as Json | undefined))
  );
}
