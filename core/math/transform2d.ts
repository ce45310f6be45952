import { quatFromAngle } from './quaternion';
import { tidyRotation } from './tidy';
import type { Transform3D, Vec2 } from './transform';

// The 2D view of a transform. Nothing here takes a Z, so nothing here can change one.

/** In one radian. */
export const DEGREES = 180 / Math.PI;

/** X and Y of the position. */
export function position2d({ position }: Transform3D): Vec2 {
  return [position[0], position[1]];
}

/** A copy that keeps its Z. */
export function withPosition2d(transform: Transform3D, [x, y]: Vec2): Transform3D {
  return { ...transform, position: [x, y, transform.position[2]] };
}

/** X and Y of the scale. */
export function scale2d({ scale }: Transform3D): Vec2 {
  return [scale[0], scale[1]];
}

/** A copy that keeps its scale in Z. */
export function withScale2d(transform: Transform3D, [x, y]: Vec2): Transform3D {
  return { ...transform, scale: [x, y, transform.scale[2]] };
}

/** Radians, anticlockwise. */
export function angle2d({ rotation }: Transform3D): number {
  return 2 * Math.atan2(rotation[2], rotation[3]);
}

/** A copy that is turned about Z alone. */
export function withAngle2d(transform: Transform3D, radians: number): Transform3D {
  return { ...transform, rotation: tidyRotation(quatFromAngle(radians)) };
}
