import RAPIER from '@dimforge/rapier2d-compat';
import { sameItems } from '../../base/same';
import { collider, kilnTilemap, tilemap } from '../../components';
import { getKey, type Json } from '../../json/value';
import type { Vec3 } from '../../math/transform';
import { angle2d } from '../../math/transform2d';
import { turn } from '../../math/vector';
import type { Entity, Handle, World } from '../../world';
import { partsOf } from '../roster';
import { vector } from './bodies';
import { planColliders, type ColliderPlan, type Layers } from './descriptors';

/** The body that carries an entity's colliders: its own, or that of its nearest ancestor with one. */
export interface Carrier {
  readonly handle: Handle;
  readonly body: RAPIER.RigidBody;
}

/** A position and an angle: relative to the carrier, or to the world if there is none. */
type Mount = readonly [x: number, y: number, radians: number];

interface Fixture {
  readonly payloads: readonly (Json | undefined)[];
  readonly scale: Vec3;
  readonly body: RAPIER.RigidBody | undefined;
  readonly parts: readonly { readonly plan: ColliderPlan; readonly rapier: RAPIER.Collider }[];
  mount: Mount;
}

/** Rounding as a carrier moves must not count as a move of what it carries. */
const TOLERANCE = 1e-4;

/** Keeps Rapier's colliders in step with the collider pieces and solid tiles of entities. */
export class Colliders {
  private readonly fixtures = new Map<Handle, Fixture>();
  private readonly owners = new Map<number, { readonly entity: Handle; readonly layers: Layers }>();

  constructor(
    private readonly world: World,
    private readonly rapier: RAPIER.World,
  ) {}

  entityOf(handle: number): Handle | undefined {
    return this.owners.get(handle)?.entity;
  }

  of(entity: Handle): RAPIER.Collider[] {
    return this.fixtures.get(entity)?.parts.map((part) => part.rapier) ?? [];
  }

  /** Whether each of two colliders is in a layer that the other touches. */
  interact(first: number, second: number): boolean {
    const [a, b] = [this.owners.get(first)?.layers, this.owners.get(second)?.layers];
    return !!a && !!b && (a.memberships & b.filter) !== 0 && (b.memberships & a.filter) !== 0;
  }

  remove(entity: Handle): void {
    for (const { rapier } of this.fixtures.get(entity)?.parts ?? []) {
      this.owners.delete(rapier.handle);
      // Removing a body has already taken its colliders.
      if (rapier.isValid()) this.rapier.removeCollider(rapier, true);
    }
    this.fixtures.delete(entity);
  }

  sync(handle: Handle, findCarrier: () => Carrier | undefined): void {
    const entity = this.world.get(handle);
    const payloads = shapePayloads(entity);
    if (payloads.length === 0) return this.remove(handle);

    const carrier = findCarrier();
    const { scale } = this.world.worldTransform(handle);
    const mount = this.mountOf(handle, carrier);
    const fixture = this.fixtures.get(handle);
    if (
      !fixture ||
      fixture.body !== carrier?.body ||
      !sameItems(fixture.payloads, payloads) ||
      !sameItems(fixture.scale, scale)
    ) {
      this.remove(handle);
      const parts = planColliders(entity, scale).map((plan) => ({
        plan,
        rapier: this.create(handle, plan, mount, carrier?.body),
      }));
      this.fixtures.set(handle, { payloads, scale, body: carrier?.body, parts, mount });
    } else if (mount.some((value, index) => Math.abs(value - fixture.mount[index]) > TOLERANCE)) {
      fixture.mount = mount;
      for (const { plan, rapier } of fixture.parts) move(rapier, place(plan, mount));
    }
  }

  private create(
    entity: Handle,
    plan: ColliderPlan,
    mount: Mount,
    body: RAPIER.RigidBody | undefined,
  ): RAPIER.Collider {
    const [x, y, angle] = place(plan, mount);
    const descriptor = plan.descriptor
      .setTranslation(x, y)
      .setRotation(angle)
      .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
    // Left to itself, Rapier reports only what involves a dynamic body.
    if (body && !body.isFixed()) descriptor.setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL);
    const created = this.rapier.createCollider(descriptor, body);
    this.owners.set(created.handle, { entity, layers: plan.layers });
    return created;
  }

  private mountOf(handle: Handle, carrier: Carrier | undefined): Mount {
    const pose = this.world.worldTransform(handle);
    const base = this.world.worldTransform(carrier?.handle);
    const offset = turn(
      [pose.position[0] - base.position[0], pose.position[1] - base.position[1]],
      -angle2d(base),
    );
    return [...offset, angle2d(pose) - angle2d(base)];
  }
}

function shapePayloads(entity: Entity): (Json | undefined)[] {
  const pieces = partsOf(entity, collider.type).map(([, payload]) => payload);
  const solids = getKey(entity.components, kilnTilemap.type);
  return solids === undefined ? pieces : [...pieces, solids, getKey(entity.components, tilemap.type)];
}

function place({ offset, rotation }: ColliderPlan, [x, y, angle]: Mount): Mount {
  const turned = turn(offset, angle);
  return [x + turned[0], y + turned[1], angle + rotation];
}

function move(target: RAPIER.Collider, mount: Mount): void {
  if (target.parent()) {
    target.setTranslationWrtParent(vector(mount));
    target.setRotationWrtParent(mount[2]);
  } else {
    target.setTranslation(vector(mount));
    target.setRotation(mount[2]);
  }
}
