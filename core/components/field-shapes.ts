/**
 * Fields that are places. Each is an ordinary number, vector or list with a `shape`, so whatever reads, checks or
 * merges fields needs to know nothing of them. They are in world units from their entity, and turn and mirror with it.
 * Its scale does not stretch them, because that is what sizes a sprite.
 */
import type { Transform3D, Vec2, Vec3 } from '../math/transform';
import { angle2d } from '../math/transform2d';
import { turn } from '../math/vector';
import type { Field, FieldShape } from './field';
import { f } from './schema';

const corner = f.vector(2, { step: 0.25 });

export const SHAPE_FIELDS: Readonly<Record<FieldShape, Field>> = {
  point: f.vector(2, { shape: 'point', step: 0.25 }),
  path: f.list(corner, { shape: 'path' }),
  polygon: f.list(corner, { shape: 'polygon' }),
  radius: f.float({ shape: 'radius', min: 0, step: 0.25, default: 1 }),
  /** The bottom left corner, and the size. */
  rectangle: f.vector(4, {
    shape: 'rectangle',
    axes: ['X', 'Y', 'W', 'H'],
    step: 0.25,
    default: [-1, -1, 2, 2],
  }),
};

function mirrored({ scale }: Transform3D, [x, y]: Vec2): Vec2 {
  return [scale[0] < 0 ? -x : x, scale[1] < 0 ? -y : y];
}

/** Where a field's point lies, for an entity with this world transform. */
export function fieldPointToWorld(pose: Transform3D, point: Vec2): Vec3 {
  const [x, y] = turn(mirrored(pose, point), angle2d(pose));
  return [pose.position[0] + x, pose.position[1] + y, pose.position[2]];
}

export function fieldPointFromWorld(pose: Transform3D, [x, y]: Vec2 | Vec3): Vec2 {
  return mirrored(pose, turn([x - pose.position[0], y - pose.position[1]], -angle2d(pose)));
}
