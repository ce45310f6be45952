import { createValue, type ListField, type MapField } from '../../../core/components';
import { getKey, isJsonArray, isJsonObject, withKey, type Json } from '../../../core/json/value';
import { promptDialog, type MenuEntry } from '../../kit';
import type { FieldEdit } from './field-edit';
import type { Change } from './host';
import { jsonTypeOf, type Values } from './values';

function onList(change: (list: readonly Json[]) => readonly Json[]): Change {
  return (current) => change(isJsonArray(current) ? current : []);
}

/** In free JSON, the new item has the type of the one before it. */
export function addItem({ item }: ListField, edit: FieldEdit): Promise<boolean> {
  const blank = (last: Json | undefined): Json =>
    item.kind !== 'json' ? createValue(item) : last === undefined ? '' : jsonTypeOf(last).from(null);
  return edit.set(onList((list) => [...list, blank(list.at(-1))]));
}

export function itemMenu(index: number, length: number, edit: FieldEdit): MenuEntry[] {
  const swapWith = (other: number): Promise<boolean> =>
    edit.set(onList((list) => list.with(index, list[other]).with(other, list[index])));
  return [
    { label: 'Move Up', disabled: index === 0, run: () => swapWith(index - 1) },
    { label: 'Move Down', disabled: index === length - 1, run: () => swapWith(index + 1) },
    { label: 'Duplicate', run: () => edit.set(onList((list) => list.toSpliced(index, 0, list[index]))) },
  ];
}

function askForKey(
  title: string,
  confirmLabel: string,
  values: Values,
  value?: string,
): Promise<string | undefined> {
  const taken = (key: string): boolean =>
    key !== value && values.some((map) => isJsonObject(map) && Object.hasOwn(map, key));
  return promptDialog({
    title,
    label: 'Name',
    value,
    confirmLabel,
    validate: (key) => (taken(key.trim()) ? 'That name is taken.' : undefined),
  });
}

export async function addEntry(
  field: MapField,
  values: Values,
  edit: FieldEdit,
  name: string,
): Promise<void> {
  const key = await askForKey(`Add to ${name}`, 'Add', values);
  if (key !== undefined) await edit.set(createValue(field.value) ?? '', [key]);
}

export function entryMenu(key: string, values: Values, edit: FieldEdit): MenuEntry[] {
  async function rename(): Promise<void> {
    const next = await askForKey(`Rename ${key}`, 'Rename', values, key);
    if (next === undefined || next === key) return;
    await edit.set((map) =>
      isJsonObject(map) ? withKey(withKey(map, key, undefined), next, getKey(map, key)) : map,
    );
  }
  return [{ label: 'Rename…', run: rename }];
}
