import { camera, cameraBehavior, type ComponentValue } from '../components';
import type { Transform3D, Vec2 } from '../math/transform';
import { angle2d } from '../math/transform2d';
import type { Handle, World } from '../world';
import { turn } from '../math/vector';
import { setWorldPosition } from './pose';

type Behavior = ComponentValue<typeof cameraBehavior>;
type Lens = ComponentValue<typeof camera>;

export const DEFAULT_ASPECT = 16 / 9;

/** Half the width and height of what a camera sees at some distance. */
export function viewHalfSize(lens: Lens, distance: number, aspect: number): Vec2 {
  const halfHeight =
    lens.projection === 'orthographic'
      ? lens.vertical_size / 2 / (lens.fit === 'shorter' ? Math.min(1, aspect) : 1)
      : distance * Math.tan((lens.vertical_fov_degrees * Math.PI) / 360);
  return [halfHeight * aspect, halfHeight];
}

export interface CameraStep {
  /** Infinity jumps straight to the target. */
  readonly seconds: number;
  readonly aspect: number;
  find(id: string, from: Handle): Handle | undefined;
}

/** Follows, confines and shakes one camera. The shake's state is kept in its component. */
export function stepCamera(world: World, handle: Handle, { seconds, aspect, find }: CameraStep): void {
  const { components } = world.get(handle);
  const { follow, confine, shake } = cameraBehavior.of(components)!;
  const pose = world.worldTransform(handle);
  let centre: Vec2 = [pose.position[0] - shake.offset[0], pose.position[1] - shake.offset[1]];

  const target = follow ? find(follow.target, handle) : undefined;
  if (follow && target !== undefined)
    centre = followed(centre, world.worldTransform(target), follow, seconds);
  if (confine) {
    const lens = confine.contain_view ? camera.of(components) : undefined;
    centre = confined(
      centre,
      confine,
      lens ? turnedExtent(viewHalfSize(lens, Math.abs(pose.position[2]), aspect), angle2d(pose)) : [0, 0],
    );
  }

  let offset: Vec2 = [0, 0];
  if (shake.trauma > 0 || shake.offset.some((value) => value !== 0)) {
    const passed = Number.isFinite(seconds) ? seconds : 0;
    const trauma = Math.max(0, Math.min(1, shake.trauma) - shake.decay * passed);
    const phase = shake.phase + shake.frequency * passed;
    const reach = trauma * trauma * shake.strength;
    offset = [reach * Math.sin(phase), reach * Math.sin(phase * 1.37 + 1)];
    world.patchComponent(handle, cameraBehavior.type, [
      { path: ['shake'], value: { ...shake, trauma, phase, offset } },
    ]);
  }
  setWorldPosition(world, handle, [centre[0] + offset[0], centre[1] + offset[1]]);
}

export function addTrauma(world: World, handle: Handle, amount: number): void {
  const { shake } = cameraBehavior.of(world.get(handle).components)!;
  const trauma = Math.max(0, Math.min(1, shake.trauma + amount));
  world.patchComponent(handle, cameraBehavior.type, [{ path: ['shake'], value: { ...shake, trauma } }]);
}

function followed(
  centre: Vec2,
  target: Transform3D,
  follow: NonNullable<Behavior['follow']>,
  seconds: number,
): Vec2 {
  const [dx, dy] = [0, 1].map((axis) => {
    const gap = target.position[axis] + follow.offset[axis] - centre[axis];
    return Math.sign(gap) * Math.max(0, Math.abs(gap) - follow.dead_zone[axis] / 2);
  });
  let share = follow.smoothing > 0 ? 1 - Math.exp(-follow.smoothing * seconds) : 1;
  if (follow.max_speed > 0) share = Math.min(share, (follow.max_speed * seconds) / Math.hypot(dx, dy));
  return [centre[0] + dx * share, centre[1] + dy * share];
}

/** A view larger than the bounds is centred on them. */
function confined(centre: Vec2, { min, max }: NonNullable<Behavior['confine']>, half: Vec2): Vec2 {
  const [x, y] = [0, 1].map((axis) => {
    const [least, most] = [min[axis] + half[axis], max[axis] - half[axis]];
    return least > most ? (least + most) / 2 : Math.min(most, Math.max(least, centre[axis]));
  });
  return [x, y];
}

function turnedExtent([x, y]: Vec2, radians: number): Vec2 {
  const [cos, sin] = turn([1, 0], radians).map(Math.abs);
  return [x * cos + y * sin, x * sin + y * cos];
}
