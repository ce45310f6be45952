import type RAPIER from '@dimforge/rapier2d-compat';
import type { Transform3D, Vec2 } from '../../math/transform';
import { angle2d } from '../../math/transform2d';
import type { Handle, World } from '../../world';
import { setWorldPose2d, setWorldPosition } from '../pose';
import { describeBody, type BodySettings } from './descriptors';

interface Body {
  readonly rapier: RAPIER.RigidBody;
  settings: BodySettings;
  /** The world transform that Rapier and the World last agreed on. */
  agreed: Transform3D;
}

export const vector = ([x, y]: readonly number[]): RAPIER.Vector => ({ x, y });

function samePose(a: Transform3D, b: Transform3D): boolean {
  return a.position[0] === b.position[0] && a.position[1] === b.position[1] && angle2d(a) === angle2d(b);
}

/** Keeps Rapier's rigid bodies and their entities in step, in both directions. */
export class Bodies {
  private readonly bodies = new Map<Handle, Body>();

  constructor(
    private readonly world: World,
    private readonly rapier: RAPIER.World,
  ) {}

  get(handle: Handle): RAPIER.RigidBody | undefined {
    return this.bodies.get(handle)?.rapier;
  }

  /** Passes on what has changed in the World. Undefined settings remove the body. */
  sync(handle: Handle, settings: BodySettings | undefined): void {
    const body = this.bodies.get(handle);
    if (!settings) {
      if (body) this.rapier.removeRigidBody(body.rapier);
      this.bodies.delete(handle);
      return;
    }
    const pose = this.world.worldTransform(handle);
    const [x, y] = pose.position;
    if (!body) {
      const descriptor = describeBody(settings).setTranslation(x, y).setRotation(angle2d(pose));
      this.bodies.set(handle, { rapier: this.rapier.createRigidBody(descriptor), settings, agreed: pose });
      return;
    }
    if (settings !== body.settings) retune(body, settings);
    if (samePose(pose, body.agreed)) return;
    body.agreed = pose;
    if (settings.kind === 'kinematic_position') {
      body.rapier.setNextKinematicTranslation({ x, y });
      body.rapier.setNextKinematicRotation(angle2d(pose));
    } else {
      body.rapier.setTranslation({ x, y }, true);
      body.rapier.setRotation(angle2d(pose), true);
    }
  }

  /** Writes Rapier's answers back as local transforms. */
  writeBack(): void {
    const written = new Set<Handle>();
    for (const start of this.bodies.keys()) {
      // Ancestors go first, since a child's local transform depends on where they ended up.
      const chain: Handle[] = [];
      for (
        let at: Handle | undefined = start;
        at !== undefined && !written.has(at);
        at = this.world.get(at).parent
      ) {
        written.add(at);
        chain.push(at);
      }
      for (const handle of chain.reverse()) this.writeOne(handle);
    }
  }

  private writeOne(handle: Handle): void {
    const body = this.bodies.get(handle);
    if (body?.settings.kind !== 'dynamic' && body?.settings.kind !== 'kinematic_velocity') return;
    const now = this.world.worldTransform(handle);
    if (body.rapier.isSleeping() && samePose(now, body.agreed)) return;
    const { x, y } = body.rapier.translation();
    const position: Vec2 = [x, y];
    const angle = body.rapier.rotation();
    // A body that has not turned keeps its rotation exactly, along with any tilt out of the plane.
    if (Math.abs(Math.sin((angle - angle2d(now)) / 2)) < 1e-6) setWorldPosition(this.world, handle, position);
    else setWorldPose2d(this.world, handle, position, angle);
    body.agreed = this.world.worldTransform(handle);
  }
}

/** The body keeps its speed unless the new settings state another. */
function retune(body: Body, settings: BodySettings): void {
  const { rapier, settings: old } = body;
  rapier.setBodyType(describeBody(settings).status, true);
  rapier.setGravityScale(settings.gravity_scale, true);
  rapier.setLinearDamping(settings.linear_damping);
  rapier.setAngularDamping(settings.angular_damping);
  rapier.lockRotations(settings.lock_rotation, true);
  rapier.enableCcd(settings.continuous_collision);
  if (String(settings.linear_velocity) !== String(old.linear_velocity))
    rapier.setLinvel(vector(settings.linear_velocity), true);
  if (settings.angular_velocity !== old.angular_velocity) rapier.setAngvel(settings.angular_velocity, true);
  body.settings = settings;
}
