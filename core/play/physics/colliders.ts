import RAPIER from '@dimforge/rapier2d-compat';
import { sameItems } from '../../base/same';
import {
  collider,
  componentType,
  kilnOutline,
  kilnTilemap,
  oneWay,
  polygonCollider,
  tilemap,
  tilemapCollider,
  valueGrid,
} from '../../components';
import type { Vec3 } from '../../math/transform';
import { angle2d } from '../../math/transform2d';
import { turn } from '../../math/vector';
import type { Sheet } from '../../sheet';
import type { Entity, Handle, World } from '../../world';
import { vector } from './bodies';
import { planColliders, type ColliderPlan } from './descriptors';

/** The body that carries an entity's colliders: its own, or that of its nearest ancestor with one. */
export interface Carrier {
  readonly handle: Handle;
  readonly body: RAPIER.RigidBody;
}

/** A position and an angle: relative to the carrier, or to the world if there is none. */
type Mount = readonly [x: number, y: number, radians: number];

interface Fixture {
  readonly payloads: readonly unknown[];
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
  private readonly owners = new Map<number, { readonly entity: Handle; readonly plan: ColliderPlan }>();
  private oneWayCount = 0;

  constructor(
    private readonly world: World,
    private readonly rapier: RAPIER.World,
    private readonly sheetOf: (texture: string) => Sheet | undefined,
  ) {}

  get hasOneWay(): boolean {
    return this.oneWayCount > 0;
  }

  planOf(handle: number): ColliderPlan | undefined {
    return this.owners.get(handle)?.plan;
  }

  entityOf(handle: number): Handle | undefined {
    return this.owners.get(handle)?.entity;
  }

  of(entity: Handle): RAPIER.Collider[] {
    return this.fixtures.get(entity)?.parts.map((part) => part.rapier) ?? [];
  }

  /** Whether each of two colliders is in a layer that the other touches. */
  interact(first: number, second: number): boolean {
    const [a, b] = [this.planOf(first)?.layers, this.planOf(second)?.layers];
    return !!a && !!b && (a.memberships & b.filter) !== 0 && (b.memberships & a.filter) !== 0;
  }

  remove(entity: Handle): void {
    for (const { rapier, plan } of this.fixtures.get(entity)?.parts ?? []) {
      if (plan.side) this.oneWayCount--;
      this.owners.delete(rapier.handle);
      // Removing a body has already taken its colliders.
      if (rapier.isValid()) this.rapier.removeCollider(rapier, true);
    }
    this.fixtures.delete(entity);
  }

  sync(handle: Handle, findCarrier: () => Carrier | undefined): void {
    const entity = this.world.get(handle);
    if (!mayCollide(entity)) return this.remove(handle);
    const texture = tilemap.of(entity.components)?.texture;
    const sheet = texture === undefined ? undefined : this.sheetOf(texture);
    const payloads = [...shapePayloads(entity), sheet];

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
      const parts = planColliders(entity, scale, sheet).map((plan) => ({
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
    this.owners.set(created.handle, { entity, plan });
    if (plan.side) this.oneWayCount++;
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

const SHAPED: readonly string[] = [collider.type, polygonCollider.type, tilemap.type, valueGrid.type];
const SHAPING: readonly string[] = [
  ...SHAPED,
  kilnOutline.type,
  kilnTilemap.type,
  tilemapCollider.type,
  oneWay.type,
];

function mayCollide({ components }: Entity): boolean {
  return Object.keys(components).some((key) => SHAPED.includes(componentType(key)));
}

function shapePayloads({ components }: Entity): unknown[] {
  return Object.keys(components).flatMap((key) =>
    SHAPING.includes(componentType(key)) ? [components[key]] : [],
  );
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
