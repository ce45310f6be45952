/**
 * The part of an override that the engine's list patches cannot say: items by what they are. It is saved as the
 * component `kiln.items` among the override's others, where the engine keeps it, and no entity ever has it:
 *
 *     "kiln.items": {
 *       "sindri.tilemap": { "cells": { "3": "2..8=water" }, "anchor": [-2, 0] },
 *       "sindri.tags": { "tags": { "boss": true, "harmless": false } }
 *     }
 *
 * Cells are saved only here. `anchor` is the cell at which the instance's own transforms put the map's entity.
 * Sets and positioned lists also get the engine's patch, for the engine's sake; what stands here wins.
 */
import { BUILT_IN_COMPONENTS } from '../components';
import {
  asCell,
  asCellPatch,
  diffCells,
  gridOf,
  identitiesOf,
  indexedCells,
  isIndexedPath,
  itemsOf,
} from '../fields';
import {
  cornerOf,
  edgesOf,
  overlayCells,
  paintCells,
  withCellsOf,
  withItems,
  withValues,
  type CellPatch,
} from '../fields';
import {
  objectAt,
  EMPTY_OBJECT,
  getKey,
  getPath,
  isEmptyObject,
  isJsonArray,
  isJsonObject,
} from '../json/value';
import { jsonEqual, setKey, withKey, type Json, type JsonObject, type JsonPath } from '../json/value';
import type { Vec2 } from '../math';
import {
  applyPatch,
  isListPatch,
  listItems,
  listLength,
  patchMembers,
  updateMembers,
  withoutPath,
} from './merge-patch';

export const ITEMS = 'kiln.items';

/** A patch with one entry of `kiln.items` set, or removed along with whatever that leaves empty. */
function withEntry(patch: JsonObject, key: string, member: string, value: Json | undefined): JsonObject {
  if (value === undefined)
    return (withoutPath(patch, [ITEMS, key, member]) as JsonObject | undefined) ?? EMPTY_OBJECT;
  const entry = withKey(objectAt(patch, [ITEMS, key]), member, value);
  return { ...patch, [ITEMS]: withKey<Json>(objectAt(patch, [ITEMS]), key, entry) };
}

/** The patch as the engine would apply it. */
export function enginePatch(patch: JsonObject): JsonObject {
  return Object.hasOwn(patch, ITEMS) ? withKey(patch, ITEMS, undefined) : patch;
}

/** The fields that `kiln.items` has an entry for. */
export function itemisedFields(patch: JsonObject | undefined): { key: string; member: string }[] {
  return Object.keys(objectAt(patch, [ITEMS])).flatMap((key) =>
    Object.keys(objectAt(patch, [ITEMS, key])).flatMap((member) =>
      member === 'anchor' ? [] : [{ key, member }],
    ),
  );
}

/** What an override has painted on the grid stored under `key`. */
export function paintedCells(patch: JsonObject | undefined, key: string): CellPatch {
  return asCellPatch(getPath(patch, [ITEMS, key, 'cells']));
}

/** Undefined unless the override has painted on the grid of `base`. */
export function anchorOf(base: JsonObject, patch: JsonObject | undefined): Vec2 | undefined {
  const key = patch?.[ITEMS] === undefined ? undefined : gridOf(base)?.codec.key;
  if (key === undefined || isEmptyObject(paintedCells(patch, key))) return undefined;
  return asCell(getPath(patch, [ITEMS, key, 'anchor'])) ?? [0, 0];
}

/** `patch` with more cells painted. `corner` is where the map began before they were. */
export function withCells(base: JsonObject, patch: JsonObject, cells: CellPatch, corner: Vec2): JsonObject {
  const { key } = gridOf(base)!.codec;
  const anchor = anchorOf(base, patch) ?? corner;
  const painted = withEntry(patch, key, 'cells', overlayCells(paintedCells(patch, key), cells));
  return withEntry(painted, key, 'anchor', anchor.some((at) => at !== 0) ? anchor : undefined);
}

/** `patch` without the entries that lie in a field. */
export function withoutItems(patch: JsonObject, key: string, [member]: JsonPath): JsonObject {
  const members = Object.keys(objectAt(patch, [ITEMS, key])).filter(
    (other) => member === undefined || other === member || (member === 'cells' && other === 'anchor'),
  );
  return members.reduce((rest, other) => withEntry(rest, key, other, undefined), patch);
}

/** `patch` with what it says about a map by index, as Kiln first saved it, said by cell. The same object if that is nothing. */
export function upgradePatch(base: JsonObject, patch: JsonObject): JsonObject {
  const codec = gridOf(base)?.codec;
  const paths = Object.keys(codec?.encoding ?? {})
    .flatMap((key) => Object.keys(objectAt(patch, [key])).map((member) => [key, member]))
    .filter(isIndexedPath);
  if (!codec || paths.length === 0 || getKey(patch, codec.key) === null) return patch;
  const written = patchMembers(base, enginePatch(patch));
  const { tiles = EMPTY_OBJECT, palette } = objectAt(patch, [codec.key]);
  const cells = indexedCells(base, {
    written,
    entries: isJsonObject(tiles) ? listItems(tiles) : undefined,
    lengthens: isListPatch(palette) && listLength(palette) !== undefined,
  });
  const rest = withoutPaths(patch, paths);
  const all = overlayCells(cells, paintedCells(patch, codec.key));
  return isEmptyObject(all) ? rest : withCells(base, rest, all, cornerOf(gridOf(written) ? written : base));
}

/**
 * The paths of the list items that a patch changes past the end of the base's list, where the engine's padding would
 * make a payload that is not valid. They have no target, and wait.
 */
export function strandedItems(base: JsonObject, patch: JsonObject): JsonPath[] {
  const within = (value: Json | undefined, change: Json | undefined, path: JsonPath): JsonPath[] => {
    if (!isJsonObject(change) || value === undefined) return [];
    if (!isListPatch(change))
      return Object.keys(change).flatMap((key) =>
        within(getPath(value, [key]), getKey(change, key), [...path, key]),
      );
    if (!isJsonArray(value) || listLength(change) !== undefined) return [];
    return [...listItems(change)].flatMap(([index, item]) =>
      index < value.length ? within(value[index], item, [...path, index]) : [[...path, index]],
    );
  };
  return Object.entries(enginePatch(patch)).flatMap(([key, change]) => {
    const paths = within(getKey(base, key), change, [key]);
    return paths.length > 0 && BUILT_IN_COMPONENTS.validate(key, applyPatch(base[key], change)).length > 0
      ? paths
      : [];
  });
}

function withoutPaths(patch: JsonObject, paths: readonly JsonPath[]): JsonObject {
  return paths.reduce<JsonObject>(
    (left, path) => (withoutPath(left, path) as JsonObject | undefined) ?? {},
    patch,
  );
}

/** The components that an override makes of `base`. */
export function applyOverride(base: JsonObject, stored: JsonObject): JsonObject {
  const patch = upgradePatch(base, stored);
  let result = patchMembers(base, withoutPaths(enginePatch(patch), strandedItems(base, patch)));
  for (const { key, member } of itemisedFields(patch)) {
    const [identity, payload] = [getKey(identitiesOf(key), member), getKey(result, key)];
    if (!identity || !isJsonObject(payload)) continue;
    const under = getPath(base, [key, member]);
    const changes = Object.entries(objectAt(patch, [ITEMS, key, member])).map(
      ([id, item]) => [id, item || undefined] as const,
    );
    const list = withItems(identity, isJsonArray(under) ? under : [], new Map(changes));
    // While the engine's patch still gives these items, it also knows their order.
    if (!sameItems(itemsOf(identity, list), itemsOf(identity, getKey(payload, member))))
      result = withKey<Json>(result, key, withKey(payload, member, list));
  }
  const codec = gridOf(result)?.codec;
  if (codec) result = paintCells(result, paintedCells(patch, codec.key));
  if (!codec || patch === stored) return result;
  // Likewise, a list patch that still gives these cells keeps its palette as the engine has it.
  const indexed = withCellsOf(result, patchMembers(base, enginePatch(stored)), codec);
  return gridOf(indexed) && !diffCells(indexed, result) ? indexed : result;
}

function sameItems(a: Map<string, Json> | undefined, b: Map<string, Json> | undefined): boolean {
  return !!a && a.size === b?.size && [...a].every(([id, item]) => jsonEqual(item, b.get(id)));
}

/**
 * Brings a stored patch up to date with `live`, given that it made `shown` out of `base`.
 * What it says stays said, even where that has come to agree with `base`. Returns `stored` if that still fits.
 */
export function updatePatchOf(
  stored: JsonObject,
  base: JsonObject,
  shown: JsonObject,
  live: JsonObject,
): JsonObject {
  const codec = gridOf(base)?.codec;
  const byCell = codec !== undefined && codec === gridOf(live)?.codec;
  const before = byCell && !gridOf(shown) ? base : shown;
  const cells = byCell ? diffCells(before, live)?.value : undefined;
  const others = byCell ? withCellsOf(live, shown, codec) : live;
  if (!cells && jsonEqual(others, shown)) return stored;

  let patch = upgradePatch(base, stored);
  if (codec && !(byCell && before === shown)) patch = withoutItems(patch, codec.key, ['cells']);
  if (cells) patch = withCells(base, patch, cells, cornerOf(before));
  // Moving an edge outwards, or painting past it, uncovers the base's cells, where the live map has none.
  const uncovered =
    cells &&
    !isEmptyObject(edgesOf(paintedCells(patch, codec!.key))) &&
    diffCells(paintCells(base, paintedCells(patch, codec!.key)), live);
  if (uncovered) patch = withCells(base, patch, uncovered.value, cornerOf(before));
  for (const key of new Set([...Object.keys(live), ...Object.keys(shown)]))
    patch = withListsOf(patch, key, base, shown, live);
  // A list with stranded items keeps its patch until the list itself is edited.
  const untouched = strandedItems(base, patch)
    .map((path) => path.slice(0, -1))
    .filter((path) => jsonEqual(getPath(shown, path), getPath(live, path)));
  const padded = untouched.map(
    (path) => [path, getPath(patchMembers(base, enginePatch(patch)), path)] as const,
  );
  const wanted = withValues(byCell ? withCellsOf(live, base, codec) : live, padded) as JsonObject;
  const plain = updateMembers(enginePatch(patch), base, wanted);
  return withKey(plain, ITEMS, getKey(patch, ITEMS));
}

function withListsOf(
  stored: JsonObject,
  key: string,
  base: JsonObject,
  shown: JsonObject,
  live: JsonObject,
): JsonObject {
  let patch = stored;
  for (const [member, identity] of Object.entries(identitiesOf(key))) {
    const [under, was, list] = [base, shown, live].map((components) => getPath(components, [key, member]));
    if (jsonEqual(was, list)) continue;
    const [original, items] = [itemsOf(identity, under), itemsOf(identity, list)];
    const said = objectAt(patch, [ITEMS, key, member]);
    const changes: Record<string, Json> = {};
    const hasBoth =
      original && items && [base, live].every((components) => isJsonObject(getKey(components, key)));
    for (const id of hasBoth ? new Set([...original.keys(), ...items.keys(), ...Object.keys(said)]) : []) {
      const item = items!.get(id) ?? false;
      if (jsonEqual(item, getKey(said, id)) || !jsonEqual(item, original!.get(id) ?? false))
        setKey(changes, id, item);
    }
    patch = withEntry(patch, key, member, isEmptyObject(changes) ? undefined : changes);
  }
  return patch;
}
