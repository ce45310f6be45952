import type { Vec3 } from '../../../core/math/transform';

/** For each of SIDES, its corners on a unit box: the art's top left as seen from outside, then clockwise. */
export const SIDE_CORNERS: readonly (readonly Vec3[])[] = [
  [
    [0, 1, 0],
    [1, 1, 0],
    [1, 1, 1],
    [0, 1, 1],
  ],
  [
    [0, 0, 1],
    [1, 0, 1],
    [1, 0, 0],
    [0, 0, 0],
  ],
  [
    [1, 1, 0],
    [0, 1, 0],
    [0, 0, 0],
    [1, 0, 0],
  ],
  [
    [0, 1, 1],
    [1, 1, 1],
    [1, 0, 1],
    [0, 0, 1],
  ],
  [
    [1, 1, 1],
    [1, 1, 0],
    [1, 0, 0],
    [1, 0, 1],
  ],
  [
    [0, 1, 0],
    [0, 1, 1],
    [0, 0, 1],
    [0, 0, 0],
  ],
];

export function sideCorners(side: number, min: Vec3, max: Vec3): Vec3[] {
  return SIDE_CORNERS[side].map(([x, y, z]) => [
    x ? max[0] : min[0],
    y ? max[1] : min[1],
    z ? max[2] : min[2],
  ]);
}
