import { identityOf, itemsOf, withItems } from '../fields';
import {
  getKey,
  isEmptyObject,
  isJsonObject,
  jsonEqual,
  setKey,
  type Json,
  type JsonArray,
  type JsonObject,
  type JsonPath,
} from '../json/value';
import { isListPatch, listItems, listLength } from '../prefab/merge-patch';
import { summarise, type Conflicts } from './conflicts';
import { mapVersions, type Maybe, type Versions } from './types';

/** Merges the JSON of one entity, or of the header. Objects merge by key; any other value is one field. */
export class ValueMerge {
  constructor(
    private readonly conflicts: Conflicts,
    private readonly entity?: string,
  ) {}

  merge(values: Versions<Maybe>, path: JsonPath = []): Maybe {
    const { base, ours, theirs } = values;
    if (jsonEqual(ours, theirs)) return ours;
    if (this.conflicts.hasBase && jsonEqual(base, theirs)) return ours;
    if (this.conflicts.hasBase && jsonEqual(base, ours)) return theirs;

    if (isBuildRecord(path)) {
      // What the build says is derived, so only what the authors set can disagree.
      const set = mapVersions(values, (record) =>
        isJsonObject(record) ? [record.value ?? null] : undefined,
      );
      if (jsonEqual(set.ours, set.theirs) || jsonEqual(set.base, set.theirs)) return ours;
      return jsonEqual(set.base, set.ours) ? theirs : this.conflict(values, path);
    }
    if (cutsOff(ours, theirs, base) || cutsOff(theirs, ours, base)) return this.conflict(values, path);
    const sparse = isSparse(path);
    const isMap = (value: Maybe): boolean => isJsonObject(value) || (sparse && value === undefined);
    if (isMap(ours) && isMap(theirs) && (!ours || !theirs || isListPatch(ours) === isListPatch(theirs))) {
      const merged = this.members(values, path);
      return sparse && isEmptyObject(merged) && !(ours && theirs) ? undefined : merged;
    }
    return this.keyedList(values, path) ?? this.conflict(values, path);
  }

  private members(values: Versions<Maybe>, path: JsonPath): JsonObject {
    const objects = mapVersions(values, (value) => (isJsonObject(value) ? value : {}));
    const merged: Record<string, Json> = {};
    for (const key of new Set([...Object.keys(objects.ours), ...Object.keys(objects.theirs)])) {
      const value = this.merge(
        mapVersions(objects, (object) => getKey(object, key)),
        [...path, key],
      );
      if (value !== undefined) setKey(merged, key, value);
    }
    return merged;
  }

  private keyedList(values: Versions<Maybe>, path: JsonPath): JsonArray | undefined {
    const inComponent =
      path.length === 3 && path[0] === 'components' ? identityOf(String(path[1]), path[2]) : undefined;
    const identity = path.join(' ') === 'prefab removed' ? 'itself' : inComponent;
    if (!identity) return undefined;
    const { base, ours, theirs } = mapVersions(values, (list) => itemsOf(identity, list));
    if (!base || !ours || !theirs) return undefined;
    const merged = Array.from(new Set([...ours.keys(), ...theirs.keys()]), (id) => {
      const item = this.merge({ base: base.get(id), ours: ours.get(id), theirs: theirs.get(id) }, [
        ...path,
        id,
      ]);
      return [id, item] as const;
    });
    return withItems(identity, [], new Map(merged));
  }

  private conflict(values: Versions<Maybe>, path: JsonPath): Maybe {
    const { hasBase } = this.conflicts;
    const holder = values.ours === undefined ? 'theirs' : values.theirs === undefined ? 'ours' : undefined;
    let cause = holder ? 'is on one side only' : 'differs between the sides';
    if (hasBase)
      cause = holder ? 'was changed on one side and removed on the other' : 'was changed on both sides';
    const outcomes = mapVersions(values, (value) => summarise(value, path));
    const suggested = hasBase ? undefined : holder;
    return values[this.conflicts.settle({ entity: this.entity, path, cause, outcomes, suggested })];
  }
}

/** The paths at which two values differ, going no deeper than objects do. */
export function changedPaths(before: Maybe, after: Maybe, path: JsonPath = []): JsonPath[] {
  if (jsonEqual(before, after)) return [];
  if (!isJsonObject(before) || !isJsonObject(after)) return [path];
  const keys = [...new Set([...Object.keys(after), ...Object.keys(before)])];
  return keys.flatMap((key) => changedPaths(getKey(before, key), getKey(after, key), [...path, key]));
}

/** Whether one list patch newly ends the list before an item that the other has changed. Both would leave holes. */
function cutsOff(cutter: Maybe, other: Maybe, base: Maybe): boolean {
  if (!isListPatch(cutter) || !isListPatch(other)) return false;
  const before = isListPatch(base) ? base : {};
  const length = listLength(cutter);
  if (length === undefined || length === listLength(before)) return false;
  const known = listItems(before);
  return [...listItems(other)].some(([index, item]) => index >= length && !jsonEqual(known.get(index), item));
}

/** Maps that are left out when empty: there, a missing map removed its members and nothing more. */
function isSparse(path: JsonPath): boolean {
  const [first, second, third, fourth] = path;
  if (first === 'prefab') return second === 'overrides' && path.length > 2 && fourth !== 'transform_3d';
  if (first === 'components') return second === 'kiln.builder' && third === 'params' && path.length === 3;
  if (first === 'metadata') return path.length > 2;
  return first === 'editor' && path.length > 1;
}

/** Whether the path leads to a builder's pin or note for one field. */
function isBuildRecord(path: JsonPath): boolean {
  if (path[0] !== 'editor') return false;
  if (path[1] === 'buildNote') return path.length === 3;
  let at = 2;
  while (path[at] === 'nested') at += 2;
  return path[1] === 'build' && (path[at] === 'pins' || path[at] === 'notes') && path.length === at + 3;
}
