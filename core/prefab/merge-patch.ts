/** JSON merge patches (RFC 7386), with the format's `$items` and `$length` for lists. */
import { KilnError } from '../base/problem';
import {
  EMPTY_OBJECT,
  getKey,
  isCount,
  isEmptyObject,
  isJsonArray,
  isJsonObject,
  jsonEqual,
  setKey,
  withKey,
} from '../json/value';
import type { Json, JsonArray, JsonObject, JsonPath } from '../json/value';

/** How many nulls a patch may pad a list with; a few bytes must not be able to ask for gigabytes. */
const MAX_LIST_PADDING = 1_000_000;

type Maybe = Json | undefined;

export function isListPatch(patch: Maybe): patch is JsonObject {
  if (!isJsonObject(patch)) return false;
  const keys = Object.keys(patch);
  return keys.length > 0 && keys.every((key) => key === '$items' || key === '$length');
}

/** The changes of a list patch, by index. Keys that are not decimal indices are skipped. */
export function listItems(patch: JsonObject): Map<number, Json> {
  const items = new Map<number, Json>();
  if (!isJsonObject(patch.$items)) return items;
  for (const [key, change] of Object.entries(patch.$items))
    if (/^\d+$/.test(key)) items.set(Number(key), change);
  return items;
}

export function listLength(patch: JsonObject): number | undefined {
  return isCount(patch.$length) ? patch.$length : undefined;
}

/** A list patch, or undefined if it would say nothing. */
export function listPatch(
  items: ReadonlyMap<number, Json>,
  length: number | undefined,
): JsonObject | undefined {
  const patch: Record<string, Json> = {};
  if (items.size > 0) patch.$items = Object.fromEntries(items);
  if (length !== undefined) patch.$length = length;
  return isEmptyObject(patch) ? undefined : patch;
}

/** Whatever the patch does not reach is shared with `value`. */
export function applyPatch(value: Maybe, patch: Json): Json {
  if (!isJsonObject(patch)) return patch;
  if (isListPatch(patch)) return applyListPatch(isJsonArray(value) ? value : [], patch);
  return patchMembers(isJsonObject(value) ? value : EMPTY_OBJECT, patch);
}

/** Patches each member of an object, or each component of an entity. Null deletes one. */
export function patchMembers(object: JsonObject, patch: JsonObject): JsonObject {
  const result: Record<string, Json> = { ...object };
  for (const [key, change] of Object.entries(patch)) {
    if (change === null) delete result[key];
    else setKey(result, key, applyPatch(getKey(object, key), change));
  }
  return result;
}

function applyListPatch(list: JsonArray, patch: JsonObject): JsonArray {
  const items = listItems(patch);
  const kept = listLength(patch) ?? list.length;
  let length = kept;
  for (const index of items.keys()) length = Math.max(length, index + 1);
  if (length - list.length - items.size > MAX_LIST_PADDING) {
    throw new KilnError('limit', `An override pads a list to ${length} items, which is past the limit.`);
  }
  const result = list.slice(0, kept);
  while (result.length < length) result.push(null);
  for (const [index, change] of items) result[index] = patchItem(result[index], change);
  return result;
}

function patchItem(item: Maybe, change: Json): Json {
  return isJsonObject(item) && isJsonObject(change) ? applyPatch(item, change) : change;
}

/** The patch that turns `base` into `value`: null if it is gone, undefined if they agree. */
export function diffPatch(base: Maybe, value: Maybe): Maybe {
  return updatePatch(undefined, base, base, value);
}

/**
 * Brings a stored patch up to date with `value`, given that it made `patched` out of `base`.
 * What the stored patch says stays said, even where it has come to agree with `base`.
 */
function updatePatch(stored: Maybe, base: Maybe, patched: Maybe, value: Maybe): Maybe {
  if (jsonEqual(patched, value)) return stored;
  if (value === undefined || value === null) return base === undefined ? undefined : null;
  if (stored === null) return diffPatch(base, value);
  if (isJsonArray(value)) {
    const byIndex = isJsonArray(base) && base.length > 0 && (stored === undefined || isListPatch(stored));
    return byIndex ? updateListPatch(stored ?? EMPTY_OBJECT, base, value) : value;
  }
  if (!isJsonObject(value)) return value;
  const members = isJsonObject(stored) && !isListPatch(stored) ? stored : EMPTY_OBJECT;
  const patch = updateMembers(members, isJsonObject(base) ? base : EMPTY_OBJECT, value);
  return isJsonObject(base) && isEmptyObject(patch) ? undefined : patch;
}

/** `updatePatch` for each member of an object, or each component of an entity. Returns `stored` if that still fits. */
export function updateMembers(stored: JsonObject, base: JsonObject, value: JsonObject): JsonObject {
  let result: Record<string, Json> | undefined;
  for (const key of new Set([...Object.keys(value), ...Object.keys(base), ...Object.keys(stored)])) {
    const before = getKey(stored, key);
    const original = getKey(base, key);
    const patched =
      before === undefined ? original : before === null ? undefined : applyPatch(original, before);
    const after = updatePatch(before, original, patched, getKey(value, key));
    if (after === before) continue;
    result ??= { ...stored };
    if (after === undefined) delete result[key];
    else setKey(result, key, after);
  }
  return result ?? stored;
}

function updateListPatch(stored: JsonObject, base: JsonArray, value: JsonArray): Maybe {
  const before = listItems(stored);
  const items = new Map<number, Json>();
  for (let index = 0; index < value.length; index++) {
    const [original, item, change] = [base[index], value[index] as Json, before.get(index)];
    if (change === undefined && jsonEqual(original, item)) continue;
    if (!isJsonObject(original) || !isJsonObject(item)) {
      items.set(index, item);
      continue;
    }
    const kept = isJsonObject(change) && !isListPatch(change) ? change : EMPTY_OBJECT;
    const patch = updateMembers(kept, original, item);
    // A whole list can hold what a patch of one item cannot: a null member.
    if (!jsonEqual(applyPatch(original, patch), item)) return value;
    if (!isEmptyObject(patch)) items.set(index, patch);
  }
  if (2 * items.size > value.length) return value;
  const statesLength = value.length !== base.length || listLength(stored) !== undefined;
  return listPatch(items, statesLength ? value.length : undefined);
}

/** Where `value` differs from what its patch reads back as: null members, and objects that look like list patches. */
export function inexpressiblePaths(value: Maybe, readBack: Maybe, path: JsonPath = []): JsonPath[] {
  if (jsonEqual(value, readBack)) return [];
  if (!isJsonObject(value) || !isJsonObject(readBack)) return [path];
  return Object.keys(value).flatMap((key) =>
    inexpressiblePaths(value[key], getKey(readBack, key), [...path, key]),
  );
}

/** How many list items applying a patch would make, found without making them. */
export function patchedItemCount(value: Maybe, patch: Maybe): number {
  if (!isJsonObject(patch)) return 0;
  let count = 0;
  const members = Object.entries(patch);
  if (!isListPatch(patch)) {
    for (const [key, change] of members) {
      count += patchedItemCount(isJsonObject(value) ? getKey(value, key) : undefined, change);
    }
    return count;
  }
  const list = isJsonArray(value) ? value : [];
  let length = listLength(patch) ?? list.length;
  for (const [index, change] of listItems(patch)) {
    length = Math.max(length, index + 1);
    count += patchedItemCount(list[index], change);
  }
  return count + length;
}

/** A patch without the deepest part of it that covers `path`. Undefined if nothing is left. */
export function withoutPath(patch: Json | undefined, [step, ...rest]: JsonPath): Json | undefined {
  if (step === undefined || !isJsonObject(patch)) return undefined;
  if (!isListPatch(patch)) {
    const left = withKey(patch, String(step), withoutPath(getKey(patch, String(step)), rest));
    return isEmptyObject(left) ? undefined : left;
  }
  const items = listItems(patch);
  const item = withoutPath(items.get(Number(step)), rest);
  if (item === undefined) items.delete(Number(step));
  else items.set(Number(step), item);
  return listPatch(items, listLength(patch));
}
