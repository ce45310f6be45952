import { isEmptyObject, isJsonObject, type Json } from '../json/value';
import type { Sheet } from './types';

/** Sets one key of `editor`. Nothing empty is kept. */
export function withEditorKey(sheet: Sheet, key: string, value: Json | undefined): Sheet {
  const members = new Map(Object.entries(sheet.editor ?? {}));
  if (value === undefined || (isJsonObject(value) && isEmptyObject(value))) {
    if (!members.delete(key)) return sheet;
  } else members.set(key, value);
  return { ...sheet, editor: members.size > 0 ? Object.fromEntries(members) : undefined };
}
