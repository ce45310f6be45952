/** Checks the `spawn` and `place` calls that come out of the sandbox, and turns them into records. */
import { LIMITS } from '../base/limits';
import { KilnError } from '../base/problem';
import type { Steps } from '../base/steps';
import { describeIssue, isComponentKey, validateValue, type ComponentRegistry } from '../components';
import type { EntityOverride } from '../document/types';
import { float } from '../json/number';
import { EMPTY_OBJECT, getPath, isEmptyObject, isJsonArray, isJsonObject, setKey } from '../json/value';
import type { Json, JsonObject } from '../json/value';
import { IDENTITY, isFiniteTransform, quatFromAngle, roundTransform, tidyRotation } from '../math';
import type { Quat, Transform3D, Vec3 } from '../math';
import type { CheckedPayloads } from './checked-payloads';
import { childKey } from './keys';
import type { Calls } from './read-calls';
import { FIRST_BUILDER, type BuildRecord, type Placement, type RecordReference } from './records';
import { BUILDER } from './state';

const TRANSFORM_OPTIONS = ['position', 'rotation', 'scale', 'zLocked'];
const OVERRIDE_OPTIONS = ['name', ...TRANSFORM_OPTIONS, 'components', 'disabled'];
const SPAWN_OPTIONS = ['parent', ...TRANSFORM_OPTIONS, 'components', 'disabled'];
const PLACE_OPTIONS = [...SPAWN_OPTIONS, 'params', 'seed', 'overrides', 'removed'];
/** Leaves room for the levels of the file around a payload. */
const MAX_DEPTH = LIMITS.jsonDepth - 16;
/** A key holds the names of all ancestors, so the keys of a chain grow with the square of its depth. */
const MAX_KEY_TEXT = 120_000_000;
const TARGET = -1;
const NO_OVERRIDES: Pick<Placement, 'overrides'> = { overrides: {} };
const NONE: readonly string[] = [];

/** A refusal of the call at `index`, which the caller turns into a place in the script. */
export class CallError extends KilnError {
  constructor(
    readonly index: number,
    code: string,
    message: string,
  ) {
    super(code, message);
  }
}

/** One record for each call, in order. Undefined if they are too large. */
export function* recordsOf(calls: Calls, payloads: CheckedPayloads): Steps<BuildRecord[] | undefined> {
  const replay = new Replay(calls, payloads);
  if (!(yield* calls.each(replay.add.bind(replay)))) return undefined;
  const { records } = replay;
  for (const [index, found] of replay.references) {
    const references = found.map(({ to, ...place }) => ({ ...place, key: records[to]?.key }));
    records[index] = { ...records[index], references };
  }
  for (const [index, parentInner] of replay.innerParents) records[index] = { ...records[index], parentInner };
  return records;
}

class Replay {
  readonly references = new Map<number, (Omit<RecordReference, 'key'> & { to: number })[]>();
  readonly innerParents = new Map<number, string>();
  readonly records: BuildRecord[] = [];
  /** By the key of the first sibling of a name, how many have it. */
  private readonly namesakes = new Map<string, number>();
  private readonly registry: ComponentRegistry;
  private readonly keyLengths: number[] = [];
  private keyText = 0;
  private name = '';

  constructor(
    private readonly calls: Calls,
    private readonly payloads: CheckedPayloads,
  ) {
    this.registry = payloads.registry;
  }

  add(name: string, given: Json, line: number, prefab: Json | undefined): void {
    this.name = name;
    if (typeof name !== 'string') throw this.refuse('its name must be text');
    this.checkText(name);
    const options = this.options(given, prefab === undefined ? SPAWN_OPTIONS : PLACE_OPTIONS);
    const parent =
      options.parent === undefined || options.parent === null ? TARGET : this.entityIndex(options.parent);
    if (parent === undefined) throw this.refuse('its parent must be something that spawn or place returned');
    const inner = this.innerKey(options.parent);
    if (inner !== undefined) this.innerParents.set(this.records.length, inner);
    this.countKey((parent === TARGET ? 0 : this.keyLengths[parent]) + name.length + 1);
    const parts = this.transformParts(options);
    const components =
      line >= 0
        ? this.componentsOn(line, prefab !== undefined)
        : options.components === undefined
          ? EMPTY_OBJECT
          : this.components(options.components, prefab !== undefined, undefined);
    const disabled = this.flag(options, 'disabled') ?? false;
    const above = parent === TARGET ? undefined : this.records[parent].key;
    const key = this.keyFor(above, name);
    if (prefab === undefined) {
      const transform = overIdentity(parts);
      this.records.push({ key, parent: above, name, transform, components, disabled });
      return;
    }
    if (typeof prefab !== 'string' || prefab === '')
      throw this.refuse('place needs the path of a prefab first');
    const { overrides = EMPTY_OBJECT, removed = NONE } = options;
    if (!isJsonArray(removed) || !removed.every((key) => typeof key === 'string')) {
      throw this.refuse('removed must be a list of ids from the prefab');
    }
    const source = this.checkText(prefab);
    const inside = this.overrides(overrides, options);
    const placement: Placement = { source, transform: parts, overrides: inside.overrides, removed };
    if (inside.innerTransforms) Object.assign(placement, inside);
    this.records.push({ key, parent: above, name, components, disabled, placement });
  }

  private keyFor(parent: string | undefined, name: string): string {
    const first = childKey(parent, name, 1);
    const rank = (this.namesakes.get(first) ?? 0) + 1;
    this.namesakes.set(first, rank);
    return rank === 1 ? first : childKey(parent, name, rank);
  }

  private refuse(cause: string, code = 'bad-options'): CallError {
    return new CallError(
      this.records.length,
      code,
      `Cannot make "${String(this.name).slice(0, 60)}": ${cause}.`,
    );
  }

  private countKey(length: number): void {
    this.keyLengths.push(length);
    this.keyText += length;
    if (this.keyText > MAX_KEY_TEXT)
      throw this.refuse('the entities are nested too deeply to be saved', 'limit');
  }

  private checkText(text: string): string {
    if (/\p{Surrogate}/u.test(text)) throw this.refuse('a text holds half of a character, which no file can');
    return text;
  }

  private options(given: Json, known: readonly string[]): JsonObject {
    if (!isJsonObject(given)) throw this.refuse('its options must be an object');
    for (const key in given) {
      if (!known.includes(key)) throw this.refuse(`there is no option "${key}", only ${known.join(', ')}`);
    }
    return given;
  }

  private flag(options: JsonObject, key: string): boolean | undefined {
    const value = options[key];
    if (value !== undefined && typeof value !== 'boolean') throw this.refuse(`${key} must be true or false`);
    return value;
  }

  private entityIndex(value: Json): number | undefined {
    const index = isJsonObject(value) ? value.$entity : undefined;
    return typeof index === 'number' && (index === TARGET || index in this.records) ? index : undefined;
  }

  private innerKey(reference: Json | undefined): string | undefined {
    const key = isJsonObject(reference) ? reference.$inner : undefined;
    if (key === undefined) return undefined;
    if (typeof key !== 'string' || key === '') throw this.refuse('inner() needs an id from the prefab');
    return this.checkText(key);
  }

  private transformParts(options: JsonObject): Partial<Transform3D> {
    const { position, rotation, scale } = options;
    const parts: { -readonly [K in keyof Transform3D]?: Transform3D[K] } = {};
    if (position !== undefined)
      parts.position = this.vector(position, 0, 'position must be [x, y] or [x, y, z]');
    if (typeof scale === 'number') parts.scale = [Math.fround(scale), Math.fround(scale), 1];
    else if (scale !== undefined)
      parts.scale = this.vector(scale, 1, 'scale must be a number, [x, y] or [x, y, z]');
    if (typeof rotation === 'number')
      parts.rotation = tidyRotation(quatFromAngle((rotation * Math.PI) / 180));
    else if (isNumbers(rotation) && rotation.length === 4) {
      if (rotation.every((part) => part === 0)) throw this.refuse('a quaternion cannot be all zeros');
      parts.rotation = roundTransform({ ...IDENTITY, rotation: rotation as Quat }).rotation;
    } else if (rotation !== undefined)
      throw this.refuse('rotation must be degrees or a quaternion [x, y, z, w]');
    if (this.flag(options, 'zLocked')) parts.zLocked = true;
    if (!isFiniteTransform(overIdentity(parts))) {
      throw this.refuse('its transform has a number too large for a 32-bit float', 'not-finite');
    }
    return parts;
  }

  private vector(value: Json, z: number, rule: string): Vec3 {
    if (!isNumbers(value) || value.length < 2 || value.length > 3) throw this.refuse(rule);
    return [Math.fround(value[0]) + 0, Math.fround(value[1]) + 0, Math.fround(value[2] ?? z) + 0];
  }

  private overrides(
    given: Json,
    { params, seed }: JsonObject,
  ): Pick<Placement, 'overrides' | 'innerTransforms'> {
    if (given === EMPTY_OBJECT && params === undefined && seed === undefined) return NO_OVERRIDES;
    if (!isJsonObject(given)) throw this.refuse('overrides must be an object, by id in the prefab');
    const overrides: Record<string, EntityOverride> = {};
    let innerTransforms: Record<string, Partial<Transform3D>> | undefined;
    for (const [key, value] of Object.entries(given)) {
      const options = this.options(value, OVERRIDE_OPTIONS);
      const { name } = options;
      if (name !== undefined && typeof name !== 'string')
        throw this.refuse(`the name of "${key}" must be text`);
      const components =
        options.components === undefined ? undefined : this.components(options.components, true, key);
      const parts = this.transformParts(options);
      if (!isEmptyObject(parts)) setKey((innerTransforms ??= {}), key, parts);
      const disabled = this.flag(options, 'disabled');
      setKey(overrides, this.checkText(key), { name: name && this.checkText(name), components, disabled });
    }
    if (params !== undefined || seed !== undefined) {
      const builder = { ...(params !== undefined && { params }), ...(seed !== undefined && { seed }) };
      overrides[FIRST_BUILDER] = { components: this.components({ [BUILDER]: builder }, true, FIRST_BUILDER) };
    }
    return innerTransforms ? { overrides, innerTransforms } : { overrides };
  }

  /** Shared payloads are checked, sent to the window and read by it once. */
  private componentsOn(line: number, arePatches: boolean): JsonObject {
    const known = arePatches ? this.payloads.patches : this.payloads.whole;
    let checked = known[line];
    if (checked) return checked;
    checked = this.components(this.calls.valueOn(line), arePatches, undefined);
    if (!this.references.has(this.records.length)) known[line] = checked;
    return checked;
  }

  private components(given: Json, arePatches: boolean, override: string | undefined): JsonObject {
    if (!isJsonObject(given)) throw this.refuse('components must be an object, by component type');
    const components = this.registry.spellAll(this.settle(given, [], override) as JsonObject);
    for (const key of Object.keys(components)) {
      if (!isComponentKey(key)) throw this.refuse(`"${key}" is not a component type`, 'bad-payload');
      const payload = components[key];
      const issue = arePatches ? this.patchIssue(key, payload) : this.registry.validate(key, payload)[0];
      if (issue) throw this.refuse(describeIssue(key, issue), 'bad-payload');
    }
    return components;
  }

  /** A patch may leave members out, remove them with null, and change a list by index. */
  private patchIssue(key: string, patch: Json): ReturnType<typeof validateValue>[number] | undefined {
    return validateValue(this.registry.schemaOf(key), patch).find(({ path }) => {
      const value = getPath(patch, path) ?? null;
      return value !== null && !(isJsonObject(value) && ('$items' in value || '$length' in value));
    });
  }

  /** Makes parsed JSON fit for a file, and notes where it names another entity. */
  private settle(value: Json, path: (string | number)[], override: string | undefined): Json {
    if (typeof value === 'number') return Math.abs(value) > Number.MAX_SAFE_INTEGER ? float(value) : value;
    if (typeof value === 'string') return this.checkText(value);
    if (typeof value !== 'object' || value === null) return value;
    if (path.length > MAX_DEPTH)
      throw this.refuse(`a payload is more than ${MAX_DEPTH} levels deep`, 'bad-payload');
    const to = path.length > 0 ? this.entityIndex(value) : undefined;
    if (to !== undefined) {
      const index = this.records.length;
      if (!this.references.has(index)) this.references.set(index, []);
      this.references.get(index)!.push({ path: [...path], to, inner: this.innerKey(value), override });
      return '';
    }
    const members = value as Record<string | number, Json>;
    let copy: typeof members | undefined;
    for (const key of isJsonArray(value) ? value.keys() : Object.keys(value)) {
      path.push(typeof key === 'string' ? this.checkText(key) : key);
      const settled = this.settle(members[key], path, override);
      if (settled !== members[key])
        (copy ??= (isJsonArray(value) ? [...value] : { ...value }) as typeof members)[key] = settled;
      path.pop();
    }
    return copy ?? value;
  }
}

function overIdentity(parts: Partial<Transform3D>): Transform3D {
  const { position = IDENTITY.position, rotation = IDENTITY.rotation, scale = IDENTITY.scale } = parts;
  return parts.zLocked ? { position, rotation, scale, zLocked: true } : { position, rotation, scale };
}

function isNumbers(value: Json | undefined): value is readonly number[] {
  if (!isJsonArray(value)) return false;
  for (let at = 0; at < value.length; at++) if (typeof value[at] !== 'number') return false;
  return true;
}
