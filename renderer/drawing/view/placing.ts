import { mat4, vec3 } from 'gl-matrix';
import type { Vec2, Vec3 } from '../../../core/math/transform';
import { facingOf, ownBounds, isEmpty, placePoint } from '../model/bounds';
import { PIXEL_SIZED, type Box, type Part, type Placement } from '../model/parts';
import { identityMatrix, type Projection, type Ray } from './projection';

const NO_SHIFT: Vec2 = [0, 0];

/** How far parallax moves something in a view. Nothing moves while the camera is over the world's origin. */
export function parallaxShift({ parallax }: Placement, projection: Projection): Vec2 {
  if (!parallax || !projection.parallax) return NO_SHIFT;
  return [projection.eye[0] * (1 - parallax[0]), projection.eye[1] * (1 - parallax[1])];
}

/** From a part's own space to the world, as one view shows it. The quad shader does the same. */
export function matrixInView(placement: Placement, part: Part, projection: Projection): readonly number[] {
  const facing = facingOf(part);
  const shift = parallaxShift(placement, projection);
  if (facing === 0 && shift === NO_SHIFT && !placement.lift) return placement.matrix;
  const m = placement.matrix.slice();
  if (placement.lift) mat4.multiply(m, placement.lift.matrix, m);
  m[12] += shift[0];
  m[13] += shift[1];
  if (facing === 0) return m;
  const pixel = 1 / projection.pixelsPerUnitAt([m[12], m[13], m[14]]);
  [projection.right, projection.up].forEach((direction, axis) => {
    const length = facing & PIXEL_SIZED ? pixel : Math.hypot(m[axis * 4], m[axis * 4 + 1], m[axis * 4 + 2]);
    m.splice(axis * 4, 3, ...direction.map((value) => value * length));
  });
  return m;
}

/** A ray in the space that `matrix` places. Distances along it stay those of the world. */
export function rayInside(matrix: readonly number[], { origin, direction }: Ray): Ray | undefined {
  const solid = matrix.slice();
  // Flat things may have no depth, which would leave the matrix without an inverse.
  if (Math.hypot(solid[8], solid[9], solid[10]) === 0) {
    solid.splice(8, 3, ...vec3.cross([0, 0, 0], solid.slice(0, 3), solid.slice(4, 7)));
  }
  const inverse = identityMatrix();
  if (!mat4.invert(inverse, solid)) return undefined;
  const inside = placePoint(inverse, ...origin);
  inverse.fill(0, 12, 15);
  return { origin: inside, direction: placePoint(inverse, ...direction) };
}

/** Where a pixel falls on the XY plane that `matrix` places, and how far along its ray. */
export function pointOnPlane(
  matrix: readonly number[],
  projection: Projection,
  pixel: Vec2,
): Vec3 | undefined {
  const ray = rayInside(matrix, projection.ray(pixel));
  if (!ray) return undefined;
  const distance = -ray.origin[2] / ray.direction[2];
  if (!Number.isFinite(distance) || (projection.clips && distance < 0)) return undefined;
  return [ray.origin[0] + ray.direction[0] * distance, ray.origin[1] + ray.direction[1] * distance, distance];
}

/** The part of that plane which the view shows, or undefined if it reaches the horizon. */
export function visibleBox(matrix: readonly number[], projection: Projection): Box | undefined {
  const points = projection.corners.map((corner) => pointOnPlane(matrix, projection, corner));
  if (!points.every((point) => point !== undefined)) return undefined;
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return [Math.min(...xs), Math.max(...ys), Math.max(...xs), Math.min(...ys)];
}

/** The corners of a part's extent on the screen, without any behind the camera. */
export function screenCorners(placement: Placement, part: Part, projection: Projection): Vec2[] {
  const own = ownBounds(part);
  const matrix = matrixInView(placement, part, projection);
  const corners: Vec2[] = [];
  for (let corner = 0; corner < (own[2] === own[5] ? 4 : 8) && !isEmpty(own); corner++) {
    const at = projection.toScreen(
      placePoint(matrix, own[corner & 1 ? 3 : 0], own[corner & 2 ? 4 : 1], own[corner & 4 ? 5 : 2]),
    );
    if (at) corners.push(at);
  }
  return corners;
}
