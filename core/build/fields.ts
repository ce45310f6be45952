/**
 * Notes and pins name what they are about by a field: `name`, `disabled`, `position`, `rotation`, `scale`,
 * `zLocked`, or a path such as `components/sindri.sprite/tint`, in which `#3` is an index.
 * On a placed prefab, `inner/<key>/` in front reaches one of its entities.
 */
import type { EntityContent } from '../document/types';
import { formatFloat32 } from '../json/number';
import { getKey, getPath, isJsonArray, isJsonObject, jsonEqual, numberOf, withKey } from '../json/value';
import type { Json, JsonObject, JsonPath } from '../json/value';
import { IDENTITY, type Transform3D } from '../math';
import type { Entity, World } from '../world';
import { escapeSegment, splitPath, unescapeSegment } from './keys';
import type { Edits, FieldEdit } from './state';

/** Lists from this length up, such as tiles, are edited item by item. Shorter ones are one value. */
const ITEMISED_LENGTH = 16;

/** The field of an inner entity that says that it was deleted. */
export const REMOVED = 'removed';

export interface FieldAddress {
  /** The key of an entity inside a placed prefab. */
  readonly inner?: string;
  readonly path: JsonPath;
}

export function fieldName({ inner, path }: FieldAddress): string {
  const steps = inner === undefined ? path : ['inner', inner, ...path];
  return steps.map((step) => (typeof step === 'number' ? `#${step}` : escapeSegment(step))).join('/');
}

export function parseField(field: string): FieldAddress {
  const steps = splitPath(field).map((step) =>
    /^#\d+$/.test(step) ? Number(step.slice(1)) : unescapeSegment(step),
  );
  return steps[0] === 'inner' ? { inner: String(steps[1]), path: steps.slice(2) } : { path: steps };
}

/** A transform as free JSON, each number with the digits that a file would show. */
export function transformToJson({ position, rotation, scale }: Transform3D): JsonObject {
  const short = (numbers: readonly number[]): number[] => numbers.map((n) => Number(formatFloat32(n)) + 0);
  return { position: short(position), rotation: short(rotation), scale: short(scale) };
}

/** Undefined unless the three parts hold the right counts of finite numbers. */
export function transformFromJson(value: Json | undefined): Transform3D | undefined {
  const [position, rotation, scale] = (['position', 'rotation', 'scale'] as const).map((part) => {
    const list = getPath(value, [part]);
    const numbers = isJsonArray(list) ? list.map((item) => Math.fround(numberOf(item) ?? NaN)) : [];
    return numbers.length === IDENTITY[part].length && numbers.every(Number.isFinite) ? numbers : undefined;
  });
  return position && rotation && scale && ({ position, rotation, scale } as unknown as Transform3D);
}

/** All the fields of an entity as one JSON tree. */
function fieldTree({ name, transform = IDENTITY, disabled, components }: EntityContent): JsonObject {
  const zLocked = transform.zLocked ?? false;
  return {
    ...(name !== undefined && { name }),
    ...transformToJson(transform),
    zLocked,
    disabled,
    components,
  };
}

export function readField(content: EntityContent, path: JsonPath): Json | undefined {
  return path[0] === 'components'
    ? getPath(content.components, path.slice(1))
    : getPath(fieldTree(content), path);
}

/** The entity that a field of the built entity `built` lies on. */
export function holderOf(world: World, built: Entity, { inner }: FieldAddress): Entity | undefined {
  const handle = inner === undefined ? built.handle : world.find(`${built.id}/${inner}`);
  return handle === undefined ? undefined : world.get(handle);
}

/** What a built entity holds in a field now. */
export function liveValue(world: World, built: Entity, field: string): Json | undefined {
  const address = parseField(field);
  const holder = holderOf(world, built, address);
  return holder && readField(holder, address.path);
}

/** Each place where two states of an entity differ, with the value before as `built`. */
export function diffFields(before: EntityContent, after: EntityContent, inner?: string): Edits {
  const edits: Edits = new Map();
  const visit = (built: Json | undefined, value: Json | undefined, path: JsonPath): void => {
    if (built === value) return;
    if (isJsonObject(built) && isJsonObject(value)) {
      for (const key of new Set([...Object.keys(built), ...Object.keys(value)])) {
        visit(getKey(built, key), getKey(value, key), [...path, key]);
      }
    } else if (
      isJsonArray(built) &&
      isJsonArray(value) &&
      built.length === value.length &&
      isItemised(value)
    ) {
      for (let i = 0; i < value.length; i++)
        if (built[i] !== value[i]) visit(built[i], value[i], [...path, i]);
    } else if (!jsonEqual(built, value)) {
      edits.set(fieldName({ inner, path }), { value, built });
    }
  };
  visit(fieldTree(before), fieldTree(after), []);
  return edits;
}

function isItemised(list: readonly Json[]): boolean {
  return list.length >= ITEMISED_LENGTH;
}

/**
 * A copy of `root` with values set or removed. A value whose place no longer exists is passed over.
 * Each container is copied once, however many of its members change.
 */
export function withValues(root: Json, values: Iterable<readonly [JsonPath, Json | undefined]>): Json {
  const groups = new Map<string | number, [JsonPath, Json | undefined][]>();
  for (const [[step, ...rest], value] of values) {
    if (!groups.has(step)) groups.set(step, []);
    groups.get(step)!.push([rest, value]);
  }
  const next = (step: string | number, current: Json | undefined): Json | undefined => {
    const group = groups.get(step)!;
    const whole = group.findLast(([path]) => path.length === 0);
    const base = whole ? whole[1] : current;
    const deeper = group.filter(([path]) => path.length > 0);
    return base === undefined || deeper.length === 0 ? base : withValues(base, deeper);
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

/** `content` with those of `edits` that address it: the entity itself, or the inner entity `inner`. */
export function applyEdits<T extends EntityContent>(
  content: T,
  edits: ReadonlyMap<string, FieldEdit>,
  inner?: string,
): T {
  const values = [...edits].flatMap(([field, { value }]) => {
    const address = parseField(field);
    return address.inner === inner && address.path.length > 0 ? [[address.path, value] as const] : [];
  });
  if (values.length === 0) return content;
  const tree = withValues(fieldTree(content), values) as JsonObject;
  const moved = values.some(([[first]]) => first === 'zLocked' || Object.hasOwn(IDENTITY, first));
  const transform = moved ? transformFromJson(tree) : undefined;
  return {
    ...content,
    name: typeof tree.name === 'string' ? tree.name : undefined,
    transform: transform
      ? { ...content.transform, ...transform, zLocked: tree.zLocked === true }
      : content.transform,
    disabled: tree.disabled === true,
    components: isJsonObject(tree.components) ? tree.components : content.components,
  };
}
