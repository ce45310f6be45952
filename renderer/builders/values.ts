import { parseField } from '../../core/build/fields';
import { describeValue, type FieldRow } from '../../core/build/notes';
import { isJsonArray, numberOf, type Json } from '../../core/json/value';
import { navigation, useSelection } from '../app';

/** A value of a field, as the inspector would show it. */
export function showValue(field: string, value: Json | undefined): string {
  const numbers = isJsonArray(value) ? value.map(numberOf) : [numberOf(value)];
  if (numbers.length === 0 || numbers.length > 4 || !numbers.every((n) => n !== undefined))
    return describeValue(value);
  const short = (n: number): number => Number(n.toFixed(3)) + 0;
  const [x, y, z, w] = numbers;
  const isTurn = parseField(field).path.join() === 'rotation' && x === 0 && y === 0;
  return isTurn ? `${short((Math.atan2(z, w) * 360) / Math.PI)}°` : numbers.map(short).join(', ');
}

export function rowId({ key, field }: Pick<FieldRow, 'key' | 'field'>): string {
  return JSON.stringify([key, field]);
}

export function reveal({ entity }: FieldRow): void {
  useSelection().select([entity!.id!]);
  navigation.frame.emit([entity!.id!]);
}
