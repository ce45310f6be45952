import type { Json } from './value';

type Members = Record<string, Json>;

/** V8 fits a constructor's objects to the first few that it makes. */
const SAMPLES = 8;

/** Its objects are plain ones in every way, with room for just so many members. */
function constructorFor(size: number): new () => Members {
  const Plain = function () {} as unknown as { new (): Members; prototype: object };
  Plain.prototype = Object.prototype;
  for (let count = 0; count < SAMPLES; count++) {
    const sample = new Plain();
    for (let member = 0; member < size; member++) sample[`member${member}`] = null;
  }
  return Plain;
}

const [OfOne, OfTwo] = [constructorFor(1), constructorFor(2)];

/** An empty object that will probably get `size` members. Most payloads have one or two, and `{}` has room for four. */
export function newObject(size: number): Members {
  return size === 1 ? new OfOne() : size === 2 ? new OfTwo() : {};
}
