import { invertQuat, isUnturned, multiplyQuats, normaliseQuat, rotateVector } from './quaternion';
import { IDENTITY, type Quat, type Transform3D, type Vec3 } from './transform';

/** A parent scaled to this or less along an axis has flattened it, and nothing can be divided back out. */
export const FLAT_SCALE = 2 ** -23;

const f32 = Math.fround;

/** Where a point given in a transform's own space lies outside it. */
export function transformPoint({ position, rotation, scale }: Transform3D, point: Vec3): Vec3 {
  const turned = rotateVector(rotation, [scale[0] * point[0], scale[1] * point[1], scale[2] * point[2]]);
  return [position[0] + turned[0], position[1] + turned[1], position[2] + turned[2]];
}

export function inverseTransformPoint({ position, rotation, scale }: Transform3D, point: Vec3): Vec3 {
  const offset: Vec3 = [point[0] - position[0], point[1] - position[1], point[2] - position[2]];
  return divide(rotateVector(invertQuat(normaliseQuat(rotation)), offset), scale);
}

/** Folds a local transform into its parent's world one. Scale multiplies per axis, so nothing shears. */
export function composeTransforms(parent: Transform3D, local: Transform3D): Transform3D {
  const [x, y, z] = transformPoint(parent, local.position);
  const [sx, sy, sz] = parent.scale;
  return {
    position: [f32(x), f32(y), f32(z)],
    rotation: composeRotations(parent.rotation, local.rotation),
    scale:
      sx === 1 && sy === 1 && sz === 1
        ? local.scale
        : [f32(sx * local.scale[0]), f32(sy * local.scale[1]), f32(sz * local.scale[2])],
  };
}

/** The local transform that puts an entity at `pose` under `parent`; `keepPose` also tidies the result. */
export function relativeTransform(parent: Transform3D, pose: Transform3D): Transform3D {
  return {
    position: inverseTransformPoint(parent, pose.position),
    rotation: normaliseQuat(multiplyQuats(invertQuat(normaliseQuat(parent.rotation)), pose.rotation)),
    scale: divide(pose.scale, parent.scale),
  };
}

function composeRotations(parent: Quat, local: Quat): Quat {
  if (isUnturned(parent) && isUnturned(local)) return IDENTITY.rotation;
  const [x, y, z, w] = normaliseQuat(multiplyQuats(parent, local));
  return [f32(x), f32(y), f32(z), f32(w)];
}

function divide(v: Vec3, by: Vec3): Vec3 {
  const axis = (i: number): number => (Math.abs(by[i]) <= FLAT_SCALE ? v[i] : v[i] / by[i]);
  return [axis(0), axis(1), axis(2)];
}
