import { inverseTransformPoint, relativeTransform } from '../math/compose';
import { quatFromAngle } from '../math/quaternion';
import { IDENTITY, type Transform3D, type Vec2, type Vec3 } from '../math/transform';
import type { Handle, World } from '../world';

/** Stores the local position that puts an entity at `position` in the world. Two numbers keep its world Z. */
export function setWorldPosition(world: World, handle: Handle, position: Vec2 | Vec3): void {
  const { parent, transform = IDENTITY } = world.get(handle);
  const now = world.worldTransform(handle).position;
  const wanted: Vec3 = [position[0], position[1], position[2] ?? now[2]];
  if (wanted.every((value, axis) => Math.fround(value) === now[axis])) return;
  const local = inverseTransformPoint(world.worldTransform(parent), wanted);
  world.setTransform(handle, { ...transform, position: keepPlane(transform, local) });
}

/** The same for a position and an angle in the plane. The local scale stays. */
export function setWorldPose2d(world: World, handle: Handle, [x, y]: Vec2, radians: number): void {
  const { parent, transform = IDENTITY } = world.get(handle);
  const { position, rotation } = relativeTransform(world.worldTransform(parent), {
    position: [x, y, world.worldTransform(handle).position[2]],
    rotation: quatFromAngle(radians),
    scale: IDENTITY.scale,
  });
  world.setTransform(handle, { ...transform, position: keepPlane(transform, position), rotation });
}

function keepPlane(transform: Transform3D, position: Vec3): Vec3 {
  return transform.zLocked ? [position[0], position[1], transform.position[2]] : position;
}
