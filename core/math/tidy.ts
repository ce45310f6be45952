import { composeTransforms, FLAT_SCALE, relativeTransform } from './compose';
import { IDENTITY, transformsEqual, type Quat, type Transform3D } from './transform';
import { mapAxes } from './vector';

// Computed transforms carry rounding noise. Written as they are, they would drift with every edit and fill
// diffs with digits, so each number is replaced by the simplest one that the noise cannot be told from.

/** A few steps of a 32-bit float, as a share of the value. */
const NOISE = 2 ** -22;

/** The 32-bit float with the fewest decimals within `tolerance` of `value`; never `-0`. */
export function simplestNear(value: number, tolerance: number): number {
  for (let factor = 1; factor <= 1e9; factor *= 10) {
    const candidate = Math.round(value * factor) / factor;
    if (Math.abs(candidate - value) <= tolerance) return Math.fround(candidate) + 0;
  }
  return Math.fround(value) + 0;
}

/** One spelling for each turn: a full turn is no turn, and a turn in the plane has a simple angle. */
export function tidyRotation(rotation: Quat): Quat {
  const sign = rotation[3] < -NOISE || (rotation[3] <= NOISE && rotation[2] < 0) ? -1 : 1;
  const clean = (n: number): number => (Math.abs(n) <= NOISE ? 0 : Math.fround(n * sign));
  const [x, y, z, w] = rotation.map(clean);
  if (x !== 0 || y !== 0) return [x, y, z, w];
  const degrees = (Math.atan2(z, w) * 360) / Math.PI;
  const simple = Math.round(degrees * 1000) / 1000;
  if (Math.abs(simple - degrees) > 3e-5) return [0, 0, z, w];
  const half = (simple * Math.PI) / 360;
  return [0, 0, clean(Math.sin(half) * sign), clean(Math.cos(half) * sign)];
}

/**
 * The tidy local transform that puts an entity at the world `pose` under `parent`.
 * Numbers of `current` that already say so stay as they are, and so do its lock and unknown keys.
 * `reach` is the largest coordinate that went into `pose`, which says how noisy it is.
 */
export function keepPose(
  parent: Transform3D,
  pose: Transform3D,
  current: Transform3D = IDENTITY,
  reach = 0,
): Transform3D {
  const exact = relativeTransform(parent, pose);
  const settle = (value: number, now: number, tolerance: number): number =>
    Math.abs(value - now) <= tolerance ? now : simplestNear(value, tolerance);
  const noise = 2 * NOISE * Math.max(reach, reachOf(pose), reachOf(parent));
  const position = mapAxes((i) => {
    const scale = Math.abs(parent.scale[i]);
    return settle(exact.position[i], current.position[i], noise / (scale <= FLAT_SCALE ? 1 : scale));
  });
  const scale = mapAxes((i) => settle(exact.scale[i], current.scale[i], NOISE * Math.abs(exact.scale[i])));
  const rotation = sameTurn(exact.rotation, current.rotation)
    ? current.rotation
    : tidyRotation(exact.rotation);
  return { ...current, position, rotation, scale };
}

interface Rebasing {
  /** What the transform was before its first move, and the pose of the parent that it had then. */
  readonly local: Transform3D;
  readonly from: Transform3D;
  readonly to: Transform3D;
}

const rebasings = new WeakMap<Transform3D, Rebasing>();

/**
 * The local transform that keeps an entity in place as its parent's world pose changes from one to another.
 * A run of such moves is always worked out from where it began, so it cannot drift, and coming back is exact.
 */
export function rebase(local: Transform3D, from: Transform3D, to: Transform3D): Transform3D {
  const earlier = rebasings.get(local);
  const origin = earlier && transformsEqual(earlier.to, from) ? earlier : { local, from };
  if (transformsEqual(origin.from, to)) return origin.local;
  const moved = keepPose(
    to,
    composeTransforms(origin.from, origin.local),
    origin.local,
    reachOf(origin.from),
  );
  rebasings.set(moved, { local: origin.local, from: origin.from, to });
  return moved;
}

function reachOf({ position }: Transform3D): number {
  return Math.max(Math.abs(position[0]), Math.abs(position[1]), Math.abs(position[2]));
}

function sameTurn(a: Quat, b: Quat): boolean {
  return [1, -1].some((sign) => a.every((n, i) => Math.abs(n - sign * b[i]) <= NOISE));
}
