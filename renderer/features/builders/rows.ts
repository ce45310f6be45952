import type { FieldRow } from '../../../core/build/notes';
import { navigation, useSelection } from '../../shell/app';

export function rowId({ key, field }: Pick<FieldRow, 'key' | 'field'>): string {
  return JSON.stringify([key, field]);
}

export function reveal({ entity }: FieldRow): void {
  useSelection().select([entity!.id!]);
  navigation.frame.emit([entity!.id!]);
}
