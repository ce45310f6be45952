import { IDENTITY, type Quat, type Vec3 } from './transform';

// These work on immutable tuples in 64 bits, which gl-matrix's output-parameter style does not.

export function multiplyQuats([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}

/** Files may hold any four numbers; all zeros stands for no rotation. */
export function normaliseQuat(q: Quat): Quat {
  const length = Math.sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  if (length === 1) return q;
  if (!(length > 0) || length === Infinity) return IDENTITY.rotation;
  return [q[0] / length, q[1] / length, q[2] / length, q[3] / length];
}

/** The opposite turn of a unit quaternion. */
export function invertQuat([x, y, z, w]: Quat): Quat {
  return [-x, -y, -z, w];
}

export function isUnturned(q: Quat): boolean {
  return q[0] === 0 && q[1] === 0 && q[2] === 0;
}

export function rotateVector(q: Quat, v: Vec3): Vec3 {
  if (isUnturned(q)) return v;
  const [x, y, z, w] = q;
  const tx = 2 * (y * v[2] - z * v[1]);
  const ty = 2 * (z * v[0] - x * v[2]);
  const tz = 2 * (x * v[1] - y * v[0]);
  return [v[0] + w * tx + y * tz - z * ty, v[1] + w * ty + z * tx - x * tz, v[2] + w * tz + x * ty - y * tx];
}

/** A turn in the XY plane, anticlockwise, in radians. */
export function quatFromAngle(radians: number): Quat {
  return [0, 0, Math.sin(radians / 2), Math.cos(radians / 2)];
}

/** From radians about X (pitch), Y (yaw) and Z (roll), composed as yaw · pitch · roll. */
export function quatFromEuler([pitch, yaw, roll]: Vec3): Quat {
  const aboutY: Quat = [0, Math.sin(yaw / 2), 0, Math.cos(yaw / 2)];
  const aboutX: Quat = [Math.sin(pitch / 2), 0, 0, Math.cos(pitch / 2)];
  return multiplyQuats(multiplyQuats(aboutY, aboutX), quatFromAngle(roll));
}

export function eulerFromQuat(q: Quat): Vec3 {
  const [x, y, z, w] = normaliseQuat(q);
  const sinPitch = 2 * (w * x - y * z);
  if (Math.abs(sinPitch) > 0.9999999) {
    // Looking straight up or down, yaw and roll are one turn; yaw takes all of it.
    const yaw = Math.atan2(2 * (w * y - x * z), 1 - 2 * (y * y + z * z));
    return [(Math.sign(sinPitch) * Math.PI) / 2, yaw, 0];
  }
  return [
    Math.asin(sinPitch),
    Math.atan2(2 * (x * z + w * y), 1 - 2 * (x * x + y * y)),
    Math.atan2(2 * (x * y + w * z), 1 - 2 * (x * x + z * z)),
  ];
}
