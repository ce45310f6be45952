import { listAt, versionsIn } from './long-list';

/**
 * A number whose kind or value a JavaScript number would lose: a whole float (`1.0`, `-0.0`, `1e+20`)
 * or an integer past 2^53. Every other number is a plain one: an integer if it is whole, else a float.
 */
export class ExactNumber {
  readonly value: number;

  /** `text` is the canonical spelling. */
  constructor(readonly text: string) {
    this.value = Number(text);
  }

  valueOf(): number {
    return this.value;
  }

  toJSON(): number {
    return this.value;
  }
}

/** JSON values are shared between entities, so they are never changed in place. */
export type Json = null | boolean | number | string | ExactNumber | JsonArray | JsonObject;
export type JsonArray = readonly Json[];
/** Never changed in place, so it can be shared and compared by identity. */
export interface JsonObject {
  readonly [key: string]: Json;
}
export type JsonPath = readonly (string | number)[];

export const EMPTY_OBJECT: JsonObject = Object.freeze({});

export function isJsonArray(value: unknown): value is JsonArray {
  return Array.isArray(value);
}

export function isJsonObject(value: unknown): value is JsonObject {
  return (
    typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof ExactNumber)
  );
}

export function isEmptyObject(object: object): boolean {
  // Unlike `Object.hasOwn`, this costs nothing inside such a loop.
  for (const key in object) if (Object.prototype.hasOwnProperty.call(object, key)) return false;
  return true;
}

/** The value of a number of either kind. */
export function numberOf(value: unknown): number | undefined {
  if (typeof value === 'number') return value;
  return value instanceof ExactNumber ? value.value : undefined;
}

/** Reads a key that a user chose, which may be `constructor` or `__proto__`. */
export function getKey<T>(object: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes a key that a user chose into an object that is still being built. */
export function setKey<T>(object: Record<string, T>, key: string, value: T): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/** A copy with one key set, or removed if `value` is undefined. */
export function withKey<T>(
  object: Readonly<Record<string, T>>,
  key: string,
  value: T | undefined,
): Readonly<Record<string, T>> {
  const copy = { ...object };
  if (value === undefined) delete copy[key];
  else setKey(copy, key, value);
  return copy;
}

export function isCount(value: Json | undefined): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0;
}

/** The object at a path, or an empty one if anything else is there. */
export function objectAt(root: Json | undefined, path: JsonPath = []): JsonObject {
  const value = getPath(root, path);
  return isJsonObject(value) ? value : EMPTY_OBJECT;
}

/** None unless `value` is an object. */
export function entriesOf(value: Json | undefined): [string, Json][] {
  return isJsonObject(value) ? Object.entries(value) : [];
}

export function getPath(root: Json | undefined, path: JsonPath): Json | undefined {
  let value = root;
  for (let depth = 0; depth < path.length; depth++) {
    const [step, next] = [path[depth], path[depth + 1]];
    if (isJsonArray(value)) value = typeof step === 'number' ? value[step] : undefined;
    else if (!isJsonObject(value)) return undefined;
    else if (typeof next === 'number' && versionsIn(value)?.has(String(step))) {
      value = listAt(value, String(step)).at(next);
      depth++;
    } else value = getKey(value, String(step));
  }
  return value;
}

/** A copy with plain numbers for exact ones, and no undefined members: what a schema can check. */
export function plainJson(value: Json | undefined): Json | undefined {
  return value === undefined ? undefined : (JSON.parse(JSON.stringify(value)) as Json);
}

/** Deep equality in which `1` and `1.0` differ, as they do in a file. */
export function jsonEqual(a: Json | undefined, b: Json | undefined): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  if (a instanceof ExactNumber) return b instanceof ExactNumber && a.text === b.text;
  if (isJsonArray(a)) {
    return isJsonArray(b) && a.length === b.length && a.every((item, index) => jsonEqual(item, b[index]));
  }
  if (!isJsonObject(b)) return false;
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => jsonEqual(a[key], getKey(b, key)));
}
