import type { Quat, Vec3 } from '../../math/transform';

const X: Vec3 = [1, 0, 0];
const Y: Vec3 = [0, 1, 0];
const Z: Vec3 = [0, 0, 1];

/** The rotation that faces `target` from `eye`. Migrated files depend on this exact order of operations. */
export function look(eye: Vec3, target: Vec3, up: Vec3): Quat {
  const forward = unit([target[0] - eye[0], target[1] - eye[1], target[2] - eye[2]]);
  if (!forward) return [0, 0, 0, 1];
  let upward = unit(up) ?? Y;
  if (!unit(cross(upward, forward))) upward = Math.abs(forward[1]) < 0.999 ? Y : Z;
  const right = unit(cross(forward, upward)) ?? X;
  const [x, y, z, w] = fromBasis(right, unit(cross(right, forward)) ?? Y, [
    -forward[0],
    -forward[1],
    -forward[2],
  ]);
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  return [x / length, y / length, z / length, w / length];
}

function fromBasis([rx, ry, rz]: Vec3, [ux, uy, uz]: Vec3, [bx, by, bz]: Vec3): Quat {
  if (rx + uy + bz > 0) {
    const s = 2 * Math.sqrt(rx + uy + bz + 1);
    return [(uz - by) / s, (bx - rz) / s, (ry - ux) / s, s / 4];
  }
  if (rx > uy && rx > bz) {
    const s = 2 * Math.sqrt(1 + rx - uy - bz);
    return [s / 4, (ux + ry) / s, (bx + rz) / s, (uz - by) / s];
  }
  if (uy > bz) {
    const s = 2 * Math.sqrt(1 + uy - rx - bz);
    return [(ux + ry) / s, s / 4, (by + uz) / s, (bx - rz) / s];
  }
  const s = 2 * Math.sqrt(1 + bz - rx - uy);
  return [(bx + rz) / s, (by + uz) / s, s / 4, (ry - ux) / s];
}

function unit([x, y, z]: Vec3): Vec3 | undefined {
  const squared = x * x + y * y + z * z;
  if (squared <= 1e-12 || !Number.isFinite(squared)) return undefined;
  const factor = 1 / Math.sqrt(squared);
  return [x * factor, y * factor, z * factor];
}

function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}
