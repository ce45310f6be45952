import type { Json } from './value';

type Members = Record<string, Json>;

/** Its objects are plain ones in every way, but V8 gives them only the room that the first few needed. */
function plainConstructor(): new () => Members {
  function Plain(): void {}
  Plain.prototype = Object.prototype;
  return Plain as unknown as new () => Members;
}

const [OfOne, OfTwo] = [plainConstructor(), plainConstructor()];

/** An empty object that will probably get `size` members. Most payloads have one or two, and `{}` has room for four. */
export function newObject(size: number): Members {
  return size === 1 ? new OfOne() : size === 2 ? new OfTwo() : {};
}
