import { jsonEqual, type JsonObject } from '../json/value';

/** A point or size in the plane, with Y up. */
export type Vec2 = readonly [x: number, y: number];
/** A point or size in space, with Y up. */
export type Vec3 = readonly [x: number, y: number, z: number];
/** A rotation, as a unit quaternion. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** The one transform, for 2D and 3D alike. Stored numbers are 32-bit floats. Never changed in place. */
export interface Transform3D {
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: Vec3;
  /** Commands refuse to change `position[2]`, or to remove the transform. */
  readonly zLocked?: boolean;
  /** Keys that this version does not know, kept for the next save. */
  readonly extra?: JsonObject;
}

/** The transform that changes nothing. */
export const IDENTITY: Transform3D = Object.freeze({
  position: Object.freeze([0, 0, 0] as const),
  rotation: Object.freeze([0, 0, 0, 1] as const),
  scale: Object.freeze([1, 1, 1] as const),
});

// Most transforms share these, and frozen lists slow down any loop that has met one.
const { rotation: UNTURNED, scale: UNSCALED } = IDENTITY;

export function sameNumbers(a: readonly number[], b: readonly number[]): boolean {
  if (a === b) return true;
  for (let i = 0; i < a.length; i++) if (!Object.is(a[i], b[i])) return false;
  return a.length === b.length;
}

/** Equal as written to a file, so `0` and `-0` differ. */
export function transformsEqual(a: Transform3D | undefined, b: Transform3D | undefined): boolean {
  if (a === b) return true;
  if (a === undefined || b === undefined) return false;
  return (
    sameNumbers(a.position, b.position) &&
    sameNumbers(a.rotation, b.rotation) &&
    sameNumbers(a.scale, b.scale) &&
    !a.zLocked === !b.zLocked &&
    jsonEqual(a.extra, b.extra)
  );
}

export function isFiniteTransform({ position, rotation, scale }: Transform3D): boolean {
  return (
    areFinite(position) &&
    (rotation === UNTURNED || areFinite(rotation)) &&
    (scale === UNSCALED || areFinite(scale))
  );
}

function areFinite(numbers: readonly number[]): boolean {
  for (let i = 0; i < numbers.length; i++) if (!Number.isFinite(Math.fround(numbers[i]))) return false;
  return true;
}

/** Rounds to the stored precision. Parts that need no rounding stay the same objects. */
export function roundTransform(transform: Transform3D): Transform3D {
  const position = roundNumbers(transform.position);
  const rotation = transform.rotation === UNTURNED ? UNTURNED : roundNumbers(transform.rotation);
  const scale = transform.scale === UNSCALED ? UNSCALED : roundNumbers(transform.scale);
  const unchanged =
    position === transform.position && rotation === transform.rotation && scale === transform.scale;
  return unchanged ? transform : { ...transform, position, rotation, scale };
}

function roundNumbers<T extends readonly number[]>(numbers: T): T {
  for (let i = 0; i < numbers.length; i++)
    if (Math.fround(numbers[i]) !== numbers[i]) return numbers.map(Math.fround) as unknown as T;
  return numbers;
}
