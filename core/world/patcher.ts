import { KilnError } from '../base/problem';
import { ListVersion, sameUntil, setVersion, versionsIn, type ListView } from '../json/long-list';
import {
  getKey,
  isJsonArray,
  isJsonObject,
  setKey,
  type Json,
  type JsonArray,
  type JsonObject,
  type JsonPath,
} from '../json/value';

/** Sets the value at a path inside a payload. No value removes an object's key. */
export interface PathPatch {
  readonly path: JsonPath;
  readonly value?: Json;
  /** In place of a value: stretches of the list at the path, each of which becomes one item repeated. */
  readonly fills?: readonly ListFill[];
}

export type ListFill = readonly [start: number, count: number, item: Json];

/** An object's lists from this length up are not copied for a patch. See `long-list.ts`. */
const LONG_LIST = 1024;

/** A fill takes about the room of this many items. */
const FILL_COST = 8;

/** The smallest patches that make these fills: one for each item, one for them all, or a whole new list. */
export function fillPatches(path: JsonPath, list: ListView, stretches: readonly ListFill[]): PathPatch[] {
  const fills = joinFills(stretches);
  const total = fills.reduce((sum, fill) => sum + fill[1], 0);
  if (total <= Math.max(LONG_LIST, list.length / 256)) {
    return fills.flatMap(([start, count, value]) =>
      Array.from({ length: count }, (_, offset) => ({ path: [...path, start + offset], value })),
    );
  }
  if (fills.length * FILL_COST < list.length) return [{ path, fills }];
  return [{ path, value: filled(list instanceof ListVersion ? list.toArray() : (list as JsonArray), fills) }];
}

/** Whole rows of a map become one fill. */
function joinFills(fills: readonly ListFill[]): ListFill[] {
  const joined: [start: number, count: number, item: Json][] = [];
  let last: (typeof joined)[number] | undefined;
  for (const fill of fills) {
    if (last && last[0] + last[1] === fill[0] && last[2] === fill[2]) last[1] += fill[1];
    else joined.push((last = [fill[0], fill[1], fill[2]]));
  }
  return joined;
}

function filled(list: JsonArray, fills: readonly ListFill[]): JsonArray {
  const items = list.slice();
  for (const [start, count, item] of fills) items.fill(item, start, start + count);
  return items;
}

/** The patch that takes fills back. Where the list was too varied for fills, it is the list as it was. */
function unfill(path: JsonPath, list: JsonArray, fills: readonly ListFill[]): PathPatch {
  const back: ListFill[] = [];
  for (const [start, count] of fills) {
    for (let from = start, to; from < start + count; from = to) {
      to = sameUntil(list, from, start + count);
      if (back.push([from, to - from, list[from]]) * FILL_COST > list.length) return { path, value: list };
    }
  }
  return { path, fills: back };
}

/** Stands in for a long list while patches are being applied. */
class ListDraft {
  readonly writes = new Map<number, Json>();

  constructor(readonly base: ListVersion) {}

  finish(): ListVersion {
    return this.base.with(this.writes);
  }
}

type Member = Json | ListDraft;
type Container = Json[] | Record<string, Member> | ListDraft;

/** A new payload, for which only the containers on each path are copied, and the patches that lead back. */
export function applyPatches(
  payload: Json,
  patches: readonly PathPatch[],
): { result: Json; inverse: PathPatch[] } {
  const holder = [payload];
  const copies = new Set<Member | Container>();
  const inverse = patches.map((patch) => write(holder, patch, copies));
  for (const copy of copies) {
    if (Array.isArray(copy) || copy instanceof ListDraft) continue;
    for (const [key, member] of Object.entries(copy as Record<string, Member>))
      if (member instanceof ListDraft) setVersion(copy as object, key, member.finish());
  }
  return { result: holder[0], inverse: inverse.reverse() };
}

function write(
  holder: Json[],
  { path, value, fills }: PathPatch,
  copies: Set<Member | Container>,
): PathPatch {
  let container: Container = holder;
  let key: string | number = 0;
  for (let depth = 0; depth < path.length; depth++) {
    const child = read(container, key);
    if (child === undefined || child === null) {
      if (value !== undefined) put(container, key, nest(path.slice(depth), value, path));
      return { path: path.slice(0, depth), value: child };
    }
    const writable: Container | undefined = copies.has(child)
      ? (child as Container)
      : copyOf(child, isList(container));
    const step = path[depth];
    if (!writable || (isList(writable) && (typeof step !== 'number' || read(writable, step) === undefined)))
      throw badPath(path);
    copies.add(writable);
    put(container, key, writable as Member);
    [container, key] = [writable, step];
  }
  if (value === undefined && isList(container)) throw badPath(path);
  const member = read(container, key);
  const previous = member instanceof ListDraft ? member.finish().toArray() : member;
  if (fills && !isJsonArray(previous)) throw badPath(path);
  put(container, key, fills ? filled(previous as JsonArray, fills) : value);
  return fills ? unfill(path, previous as JsonArray, fills) : { path, value: previous };
}

function copyOf(value: Member, inList: boolean): Container | undefined {
  if (value instanceof ListDraft) return value;
  if (isJsonArray(value))
    return value.length < LONG_LIST || inList ? value.slice() : new ListDraft(new ListVersion(value));
  return isJsonObject(value) ? copyObject(value) : undefined;
}

function copyObject(object: JsonObject): Record<string, Member> {
  const versions = versionsIn(object);
  if (!versions) return { ...object };
  return Object.fromEntries(
    Object.keys(object).map((key) => [
      key,
      versions.has(key) ? new ListDraft(versions.get(key)!) : object[key],
    ]),
  );
}

function isList(container: Container): container is Json[] | ListDraft {
  return Array.isArray(container) || container instanceof ListDraft;
}

function read(container: Container, key: string | number): Member | undefined {
  const index = key as number;
  if (container instanceof ListDraft)
    return container.writes.has(index) ? container.writes.get(index) : container.base.at(index);
  return Array.isArray(container) ? container[index] : getKey(container, String(key));
}

function put(container: Container, key: string | number, value: Member | undefined): void {
  if (container instanceof ListDraft) container.writes.set(key as number, value as Json);
  else if (Array.isArray(container)) container[key as number] = value as Json;
  else if (value === undefined) delete container[key];
  else setKey(container, String(key), value);
}

/** The objects that a path needs where nothing is yet. */
function nest(rest: JsonPath, value: Json, path: JsonPath): Json {
  if (rest.some((step) => typeof step === 'number')) throw badPath(path);
  return rest.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

function badPath(path: JsonPath): KilnError {
  return new KilnError('bad-path', `The component has no place "${path.join('.')}".`);
}
