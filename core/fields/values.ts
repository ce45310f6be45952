/** The one read, write and diff of an entity's fields. */
import type { EntityContent } from '../document/types';
import { formatFloat32 } from '../json/number';
import { getKey, getPath, isJsonArray, isJsonObject, jsonEqual, numberOf, withKey } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import { IDENTITY, type Transform3D } from '../math';
import { asCellPatch } from './cells';
import { diffCells, gridOf, paintCells, readCells, withCellsOf, withoutEncoding, type Patches } from './grid';
import { identityOf, itemsOf, withItems } from './items';
import { cellsField, isCellsField, TRANSFORM_PARTS, type FieldPath } from './path';

type Maybe = Json | undefined;
type Placed = readonly [JsonPath, Maybe];

/** An absent value removes the field. */
export interface FieldValue {
  readonly field: FieldPath;
  readonly value?: Json;
}

export interface FieldChange extends FieldValue {
  readonly was?: Json;
}

/** Lists from this length up are edited item by item. Shorter ones, such as colours, are one value. */
const ITEMISED_LENGTH = 16;

/** A transform as free JSON, each number with the digits that a file would show. */
export function transformToJson({ position, rotation, scale }: Transform3D): JsonObject {
  const short = (numbers: readonly number[]): number[] => numbers.map((n) => Number(formatFloat32(n)) + 0);
  return { position: short(position), rotation: short(rotation), scale: short(scale) };
}

/** Undefined unless the three parts hold the right counts of finite numbers. */
export function transformFromJson(value: Maybe): Transform3D | undefined {
  const [position, rotation, scale] = TRANSFORM_PARTS.map((part) => {
    const list = getPath(value, [part]);
    const numbers = isJsonArray(list) ? list.map((item) => Math.fround(numberOf(item) ?? NaN)) : [];
    return numbers.length === IDENTITY[part].length && numbers.every(Number.isFinite) ? numbers : undefined;
  });
  return position && rotation && scale && ({ position, rotation, scale } as unknown as Transform3D);
}

/** The value in a field. A grid gives the cells that `mask` names. */
export function readField(content: EntityContent | undefined, field: FieldPath, mask?: Json): Maybe {
  if (field.kind === 'removed') return content === undefined;
  if (!content) return undefined;
  if (field.kind === 'transform') {
    const { transform = IDENTITY } = content;
    const zLocked = transform.zLocked ?? false;
    if (field.part === 'zLocked') return zLocked;
    return field.part
      ? transformToJson(transform)[field.part]
      : { ...transformToJson(transform), z_locked: zLocked };
  }
  if (field.kind !== 'component') return content[field.kind];
  const { key, path } = field;
  const grid = gridOf(content.components);
  if (isCellsField(field)) return grid && readCells(grid, asCellPatch(mask));
  // A component that only helps to encode the cells is read without them.
  const helps =
    grid && path.length === 0 && key !== grid.codec.key && Object.hasOwn(grid.codec.encoding, key);
  const payload = getKey(
    helps ? withCellsOf(content.components, { [key]: {} }, grid.codec) : content.components,
    key,
  );
  const identity = typeof path[1] === 'string' ? identityOf(key, path[0]) : undefined;
  return identity
    ? itemsOf(identity, getPath(payload, [path[0]]))?.get(String(path[1]))
    : getPath(payload, path);
}

/** `content` with these values. One whose place does not exist is passed over. Cells never move the entity. */
export function writeFields<T extends EntityContent>(content: T, values: readonly FieldValue[]): T {
  let result = content;
  for (const { field, value } of values) {
    if (field.kind === 'name') result = { ...result, name: typeof value === 'string' ? value : undefined };
    else if (field.kind === 'disabled') result = { ...result, disabled: value === true };
    else if (field.kind === 'transform')
      result = { ...result, transform: withPart(result.transform, field.part, value) };
  }
  const inComponents = values.filter(({ field }) => field.kind === 'component');
  return inComponents.length > 0
    ? { ...result, components: writeComponents(content.components, inComponents) }
    : result;
}

function withPart(
  transform: Transform3D | undefined,
  part: string | undefined,
  value: Maybe,
): Transform3D | undefined {
  const current = transform ?? IDENTITY;
  if (part === 'zLocked') return { ...current, zLocked: value === true };
  const parts = transformFromJson(part ? withKey(transformToJson(current), part, value) : value);
  if (!parts) return transform;
  return part ? { ...current, ...parts } : { ...parts, zLocked: getPath(value, ['z_locked']) === true };
}

function writeComponents(before: JsonObject, values: readonly FieldValue[]): JsonObject {
  const placed = values.flatMap(({ field, value }): Placed[] =>
    field.kind === 'component' && !isCellsField(field) ? [[[field.key, ...field.path], value]] : [],
  );
  const grid = gridOf(before);
  const replacesGrid = placed.some(([path]) => path.length === 1 && path[0] === grid?.codec.key);
  // A member of a component that was there only for the encoding has its place, whether that is there now or not.
  const helpers = Object.keys(grid?.codec.encoding ?? {}).filter(
    (key) =>
      !Object.hasOwn(before, key) && placed.some(([path, value]) => path[0] === key && value !== undefined),
  );
  let components = withValues(
    { ...before, ...Object.fromEntries(helpers.map((key) => [key, {}])) },
    placed,
    [],
  ) as JsonObject;
  if (grid && !replacesGrid) components = withCellsOf(components, before, grid.codec);
  for (const { field, value } of values)
    if (isCellsField(field)) components = paintCells(components, asCellPatch(value));
  return components;
}

/**
 * A copy of `root` with values set or removed. Each container is copied once, however many of its members change.
 * `at` is the path of `root` in an entity's components, if it lies there.
 */
export function withValues(root: Json, values: Iterable<Placed>, at?: JsonPath): Json {
  const groups = new Map<string | number, Placed[]>();
  for (const [[step, ...rest], value] of values) {
    if (!groups.has(step)) groups.set(step, []);
    groups.get(step)!.push([rest, value]);
  }
  const next = (step: string | number, current: Maybe): Maybe => {
    const group = groups.get(step)!;
    const whole = group.findLast(([path]) => path.length === 0);
    const base = whole ? whole[1] : current;
    const deeper = group.filter(([path]) => path.length > 0);
    if (deeper.length === 0) return base;
    const identity = at?.length === 1 ? identityOf(String(at[0]), step) : undefined;
    const items = deeper.filter(([path]) => identity && typeof path[0] === 'string');
    const list = base === undefined ? undefined : withValues(base, deeper, at && [...at, step]);
    if (!identity || items.length === 0 || (list !== undefined && !isJsonArray(list))) return list;
    return withItems(identity, list ?? [], new Map(items.map(([[id], value]) => [String(id), value])));
  };
  if (isJsonArray(root))
    return root.map((item, index) => (groups.has(index) ? (next(index, item) ?? null) : item));
  if (!isJsonObject(root)) return root;
  let object = root;
  for (const step of groups.keys()) {
    if (typeof step === 'string') object = withKey(object, step, next(step, getKey(root, step)));
  }
  return object;
}

/** Each field in which two states of an entity differ. See `diffCells` for `patches`. */
export function diffFields(before: EntityContent, after: EntityContent, patches?: Patches): FieldChange[] {
  const parts = before.transform === after.transform ? [] : [...TRANSFORM_PARTS, 'zLocked' as const];
  const own: FieldPath[] = [
    { kind: 'name' },
    ...parts.map((part) => ({ kind: 'transform', part }) as const),
    { kind: 'disabled' },
  ];
  const changes: FieldChange[] = own
    .map((field) => ({ field, was: readField(before, field), value: readField(after, field) }))
    .filter(({ was, value }) => !jsonEqual(was, value));
  if (before.components === after.components) return changes;

  const visit = (was: Maybe, value: Maybe, key: string, path: JsonPath): void => {
    if (was === value) return;
    const identity = path.length === 1 ? identityOf(key, path[0]) : undefined;
    const [wasItems, items] = identity ? [itemsOf(identity, was), itemsOf(identity, value)] : [];
    if (wasItems && items) {
      for (const id of new Set([...wasItems.keys(), ...items.keys()]))
        add(wasItems.get(id), items.get(id), key, [...path, id]);
    } else if (isJsonObject(was) && isJsonObject(value)) {
      for (const member of new Set([...Object.keys(was), ...Object.keys(value)]))
        visit(getKey(was, member), getKey(value, member), key, [...path, member]);
    } else if (
      isJsonArray(was) &&
      isJsonArray(value) &&
      was.length === value.length &&
      was.length >= ITEMISED_LENGTH
    ) {
      for (let i = 0; i < value.length; i++)
        if (was[i] !== value[i]) visit(was[i], value[i], key, [...path, i]);
    } else add(was, value, key, path);
  };
  const add = (was: Maybe, value: Maybe, key: string, path: JsonPath): void => {
    if (!jsonEqual(was, value)) changes.push({ field: { kind: 'component', key, path }, was, value });
  };
  const codec = gridOf(before.components)?.codec;
  const byCell = codec && codec === gridOf(after.components)?.codec;
  const [old, now] = byCell
    ? withoutEncoding(before.components, after.components, codec)
    : [before.components, after.components];
  for (const key of new Set([...Object.keys(old), ...Object.keys(now)]))
    visit(getKey(old, key), getKey(now, key), key, []);
  const cells = byCell && diffCells(before.components, after.components, patches);
  return cells ? [...changes, { field: cellsField(codec.key), ...cells }] : changes;
}

/** What to write into `target` for it to have `field` as `source` does. Where either lacks a container, the one above it. */
export function valueToCopy(target: EntityContent, source: EntityContent, field: FieldPath): FieldValue {
  if (field.kind !== 'component') return { field, value: readField(source, field) };
  const { key, path } = field;
  const isShared = (depth: number): boolean => {
    const [own, theirs] = [target, source].map(({ components }) =>
      getPath(components, [key, ...path.slice(0, depth)]),
    );
    if (isJsonObject(own) && isJsonObject(theirs)) return true;
    return (
      isJsonArray(own) && isJsonArray(theirs) && Number(path[depth]) < Math.min(own.length, theirs.length)
    );
  };
  const end = path.findIndex((_, depth) => !isShared(depth));
  const copied = end < 0 ? field : { ...field, path: path.slice(0, end) };
  return { field: copied, value: readField(source, copied) };
}
