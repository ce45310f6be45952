import { KilnError } from '../base/problem';
import { getKey, isJsonArray, isJsonObject, setKey, type Json, type JsonPath } from '../json/value';

/** Sets the value at a path inside a payload. No value removes an object's key. */
export interface PathPatch {
  readonly path: JsonPath;
  readonly value?: Json;
}

type Container = Json[] | Record<string, Json>;

/** Arrays from this length up are copied once and then changed in place. */
const LARGE_ARRAY = 1024;

/**
 * Applies path patches by copying only the containers on each path. Copying a million tiles for every
 * painted one would be too slow, so a large array that only one payload can see is changed in place.
 */
export class Patcher {
  private readonly owned = new Set<readonly Json[]>();

  apply(payload: Json, patches: readonly PathPatch[]): { result: Json; inverse: PathPatch[] } {
    const holder: Json[] = [payload];
    const copies = new Set<Json>();
    const inverse: PathPatch[] = [];
    try {
      for (const patch of patches) inverse.push(this.write(holder, patch, copies));
    } catch (error) {
      for (const patch of inverse.reverse()) this.write(holder, patch, copies);
      throw error;
    }
    return { result: holder[0], inverse: inverse.reverse() };
  }

  /** Says that something else now sees `value`, so its arrays must be copied before they next change. */
  share(value: Json | undefined): void {
    if (this.owned.size === 0 || typeof value !== 'object' || value === null) return;
    if (isJsonArray(value)) {
      if (value.length >= LARGE_ARRAY) this.owned.delete(value);
      else for (const item of value) this.share(item);
    } else if (isJsonObject(value)) {
      for (const key in value) this.share(value[key]);
    }
  }

  shareAll(): void {
    this.owned.clear();
  }

  private write(holder: Json[], { path, value }: PathPatch, copies: Set<Json>): PathPatch {
    this.share(value);
    let container: Container = holder;
    let key: string | number = 0;
    for (let depth = 0; depth < path.length; depth++) {
      const child = read(container, key);
      if (child === undefined || child === null) {
        if (value !== undefined) put(container, key, nest(path.slice(depth), value, path));
        return { path: path.slice(0, depth), value: child };
      }
      const writable = this.writable(child, path, depth, copies);
      put(container, key, writable);
      container = writable;
      key = path[depth];
    }
    if (value === undefined && Array.isArray(container)) throw badPath(path);
    const previous = read(container, key);
    this.share(previous);
    put(container, key, value);
    return { path, value: previous };
  }

  private writable(value: Json, path: JsonPath, depth: number, copies: Set<Json>): Container {
    const step = path[depth];
    if (isJsonArray(value)) {
      if (typeof step !== 'number' || value[step] === undefined) throw badPath(path);
      if (copies.has(value) || this.owned.has(value)) return value as Json[];
      const copy = value.slice();
      copies.add(copy);
      // `share` does not look inside large arrays, so it would miss one that a list holds.
      if (copy.length >= LARGE_ARRAY && depth === firstIndex(path)) this.owned.add(copy);
      return copy;
    }
    if (!isJsonObject(value)) throw badPath(path);
    if (copies.has(value)) return value as Record<string, Json>;
    const copy = { ...value };
    copies.add(copy);
    return copy;
  }
}

function firstIndex(path: JsonPath): number {
  return path.findIndex((step) => typeof step === 'number');
}

function read(container: Container, key: string | number): Json | undefined {
  return Array.isArray(container) ? container[key as number] : getKey(container, String(key));
}

function put(container: Container, key: string | number, value: Json | undefined): void {
  if (Array.isArray(container)) container[key as number] = value ?? null;
  else if (value === undefined) delete container[key];
  else setKey(container, String(key), value);
}

/** The objects that a path needs where nothing is yet. */
function nest(rest: JsonPath, value: Json, path: JsonPath): Json {
  if (firstIndex(rest) >= 0) throw badPath(path);
  return rest.reduceRight<Json>((inner, key) => ({ [key]: inner }), value);
}

function badPath(path: JsonPath): KilnError {
  return new KilnError('bad-path', `The component has no place "${path.join('.')}".`);
}
