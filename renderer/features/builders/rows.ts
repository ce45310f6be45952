import type { FieldRow } from '../../../core/build/notes';
import { isTarget, type Target } from '../../../core/build/ownership';
import type { Entity, World } from '../../../core/world';
import { navigation, useSelection } from '../../shell/app';
import { originOf } from './commands';

/** Whose edits an entity shows: its own if it was built, and all of its build's if it is a target. It can be both. */
export function scopesOf(world: World, entity: Entity | undefined): { target: Target; only?: Entity }[] {
  const origin = originOf(entity, world);
  return [
    ...(origin ? [{ target: origin.target, only: origin.built }] : []),
    ...(entity && isTarget(entity) ? [{ target: entity }] : []),
  ];
}

export function rowId({ key, field }: Pick<FieldRow, 'key' | 'field'>): string {
  return JSON.stringify([key, field]);
}

export function reveal({ entity }: FieldRow): void {
  useSelection().select([entity!.id!]);
  navigation.frame.emit([entity!.id!]);
}
