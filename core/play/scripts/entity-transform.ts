import { normaliseQuat, quatFromAngle } from '../../math/quaternion';
import { IDENTITY, type Quat, type Transform3D, type Vec3 } from '../../math/transform';
import { angle2d, DEGREES } from '../../math/transform2d';
import type { Entity, World } from '../../world';
import { setWorldPosition } from '../pose';
import { finite, misuse, point, readOnly, type Point } from './values';

/** An entity's place in its parent. Assign whole values: the arrays are read-only. */
export class EntityTransform {
  readonly #world: World;
  readonly #record: () => Entity;

  /** @internal */
  constructor(world: World, record: () => Entity) {
    this.#world = world;
    this.#record = record;
  }

  get position(): Vec3 {
    return readOnly(this.#local.position);
  }

  set position(value: Point) {
    const z = this.#local.position[2];
    const position = point(value, 'position', z);
    if (this.#local.zLocked && position[2] !== z)
      throw misuse('This entity is locked to its plane, so its Z cannot change.');
    this.#write({ position });
  }

  /** Degrees, anticlockwise. */
  get angle(): number {
    return angle2d(this.#local) * DEGREES;
  }

  set angle(degrees: number) {
    this.#write({ rotation: quatFromAngle(finite(degrees, 'angle') / DEGREES) });
  }

  get rotation(): Quat {
    return readOnly(this.#local.rotation);
  }

  set rotation(value: Quat) {
    const [x, y, z, w] = [0, 1, 2, 3].map((index) => finite(value[index], `rotation[${index}]`));
    this.#write({ rotation: normaliseQuat([x, y, z, w]) });
  }

  get scale(): Vec3 {
    return readOnly(this.#local.scale);
  }

  set scale(value: Point) {
    this.#write({ scale: point(value, 'scale', this.#local.scale[2]) });
  }

  /** The same as the entity's own worldPosition. */
  get worldPosition(): Vec3 {
    const { handle } = this.#record();
    return this.#world.has(handle) ? readOnly(this.#world.worldTransform(handle).position) : this.position;
  }

  set worldPosition(value: Point) {
    setWorldPosition(
      this.#world,
      this.#record().handle,
      point(value, 'worldPosition', this.worldPosition[2]),
    );
  }

  get #local(): Transform3D {
    return this.#record().transform ?? IDENTITY;
  }

  #write(change: Partial<Transform3D>): void {
    this.#world.setTransform(this.#record().handle, { ...this.#local, ...change });
  }
}
