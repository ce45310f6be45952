import { isEmptyObject, isJsonObject, type Json } from '../json/value';
import type { Sheet } from './types';

/** With plain numbers for exact ones, and no undefined members. */
export function plain(value: Json | undefined): Json | undefined {
  return value === undefined ? undefined : (JSON.parse(JSON.stringify(value)) as Json);
}

/** Sets one key of `editor`. Nothing empty is kept. */
export function withEditorKey(sheet: Sheet, key: string, value: Json | undefined): Sheet {
  const members = new Map(Object.entries(sheet.editor ?? {}));
  if (value === undefined || (isJsonObject(value) && isEmptyObject(value))) {
    if (!members.delete(key)) return sheet;
  } else members.set(key, value);
  return { ...sheet, editor: members.size > 0 ? Object.fromEntries(members) : undefined };
}
