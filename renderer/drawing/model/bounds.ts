import type { Vec3 } from '../../../core/math/transform';
import type { Plane } from '../view/projection';
import { BILLBOARD, PIXEL_SIZED, type Box, type Part } from './parts';

/** Least x, y and z, then greatest. */
export type Bounds = number[];

export function emptyBounds(): Bounds {
  return [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
}

export function isEmpty(bounds: Bounds): boolean {
  return !(bounds[0] <= bounds[3]);
}

export function includePoint(bounds: Bounds, x: number, y: number, z: number): void {
  if (x < bounds[0]) bounds[0] = x;
  if (y < bounds[1]) bounds[1] = y;
  if (z < bounds[2]) bounds[2] = z;
  if (x > bounds[3]) bounds[3] = x;
  if (y > bounds[4]) bounds[4] = y;
  if (z > bounds[5]) bounds[5] = z;
}

/** Grows `bounds` round `own`, as `matrix` places it. */
export function includePlaced(bounds: Bounds, own: Bounds, matrix: readonly number[]): void {
  if (isEmpty(own)) return;
  for (let axis = 0; axis < 3; axis++) {
    let least = matrix[12 + axis];
    let most = least;
    for (let from = 0; from < 3; from++) {
      const a = matrix[from * 4 + axis] * own[from];
      const b = matrix[from * 4 + axis] * own[from + 3];
      least += Math.min(a, b);
      most += Math.max(a, b);
    }
    if (least < bounds[axis]) bounds[axis] = least;
    if (most > bounds[axis + 3]) bounds[axis + 3] = most;
  }
}

function includeBox(bounds: Bounds, box: Box): void {
  includePoint(bounds, box[0], box[1], 0);
  includePoint(bounds, box[2], box[3], 0);
}

/** A part's extent in its own space. */
export function ownBounds(part: Part): Bounds {
  const bounds = emptyBounds();
  if (part.kind === 'tiles') includeBox(bounds, part.tiles.box);
  else if (part.kind === 'quads') for (const quad of part.quads) includeBox(bounds, quad.box);
  else {
    for (const { bounds: inner } of part.solids) {
      includePoint(bounds, inner[0], inner[1], inner[2]);
      includePoint(bounds, inner[3], inner[4], inner[5]);
    }
  }
  return bounds;
}

/** The flags of a part's quads that say how it faces; all of its quads share them. */
export function facingOf(part: Part): number {
  return part.kind === 'quads' && part.quads.length > 0 ? part.quads[0].flags & (BILLBOARD | PIXEL_SIZED) : 0;
}

/** Grows `bounds` round wherever a part may show, from any camera. */
export function includePart(bounds: Bounds, part: Part, matrix: readonly number[]): void {
  const facing = facingOf(part);
  const own = ownBounds(part);
  if (facing === 0) return includePlaced(bounds, own, matrix);
  const reach = (axis: number): number =>
    Math.max(-own[axis], own[axis + 3]) *
    Math.hypot(matrix[axis * 4], matrix[axis * 4 + 1], matrix[axis * 4 + 2]);
  const radius = facing & PIXEL_SIZED ? 0 : Math.hypot(reach(0), reach(1));
  includePoint(bounds, matrix[12] - radius, matrix[13] - radius, matrix[14] - radius);
  includePoint(bounds, matrix[12] + radius, matrix[13] + radius, matrix[14] + radius);
}

/** Whether the six numbers from `at` may lie inside the planes. Empty bounds do not. */
export function touches(planes: readonly Plane[], bounds: ArrayLike<number>, at = 0): boolean {
  for (let index = 0; index < planes.length; index++) {
    const plane = planes[index];
    const farthest =
      plane[0] * bounds[plane[0] > 0 ? at + 3 : at] +
      plane[1] * bounds[plane[1] > 0 ? at + 4 : at + 1] +
      plane[2] * bounds[plane[2] > 0 ? at + 5 : at + 2];
    if (!(farthest + plane[3] >= 0)) return false;
  }
  return true;
}

export function encloses(planes: readonly Plane[], bounds: ArrayLike<number>, at = 0): boolean {
  return planes.every((plane) => {
    const nearest =
      plane[0] * bounds[plane[0] > 0 ? at : at + 3] +
      plane[1] * bounds[plane[1] > 0 ? at + 1 : at + 4] +
      plane[2] * bounds[plane[2] > 0 ? at + 2 : at + 5];
    return nearest + plane[3] >= 0;
  });
}

export function placePoint(m: readonly number[], x: number, y: number, z: number): Vec3 {
  return [
    m[0] * x + m[4] * y + m[8] * z + m[12],
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
  ];
}
