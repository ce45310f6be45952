import RAPIER from '@dimforge/rapier2d-compat';
import { physicsWorld, rigidBody } from '../../components';
import type { Vec2 } from '../../math/transform';
import type { Sheet } from '../../sheet';
import type { Handle, World } from '../../world';
import type { Roster } from '../roster';
import { Bodies, vector } from './bodies';
import { Colliders, type Carrier } from './colliders';
import { Contacts, type Collision } from './contacts';
import { OneWays } from './one-way';

export interface RayHit {
  readonly entity: Handle;
  readonly point: Vec2;
  readonly normal: Vec2;
}

/** A contact counts as ground up to a slope of 60°, and across a gap this small. */
const GROUND = { leastCosine: 0.5, gap: 0.02 };

let loading: Promise<void> | undefined;

/** Compiles Rapier's WebAssembly, once. Await it before making a Physics. */
export function loadPhysics(): Promise<void> {
  return (loading ??= RAPIER.init());
}

/** The 2D physics of one World. */
export class Physics {
  private readonly rapier = new RAPIER.World({ x: 0, y: 0 });
  private readonly events = new RAPIER.EventQueue(false);
  private readonly contacts = new Contacts();
  private readonly bodies: Bodies;
  private readonly colliders: Colliders;
  private readonly oneWays = new OneWays(this.rapier, (collider) => this.colliders.planOf(collider));
  private readonly layerFilter: RAPIER.PhysicsHooks = {
    filterContactPair: (a, b) =>
      this.colliders.interact(a, b) && this.oneWays.allows(a, b) ? RAPIER.SolverFlags.COMPUTE_IMPULSE : null,
    filterIntersectionPair: (a, b) => this.colliders.interact(a, b),
  };

  constructor(
    private readonly world: World,
    private readonly roster: Roster,
    sheetOf: (texture: string) => Sheet | undefined,
  ) {
    this.bodies = new Bodies(world, this.rapier);
    this.colliders = new Colliders(world, this.rapier, sheetOf);
  }

  step(seconds: number): Collision[] {
    this.sync();
    const [settings] = this.roster.with(physicsWorld.type);
    const payload = settings === undefined ? undefined : this.world.component(settings, physicsWorld.type);
    this.setGravity(vector(physicsWorld.read(payload).gravity));
    this.rapier.timestep = seconds;
    if (this.colliders.hasOneWay) this.oneWays.decide(seconds);
    this.rapier.step(this.events, this.layerFilter);
    this.bodies.writeBack();
    return this.contacts.drain(this.events, (collider) => this.colliders.entityOf(collider));
  }

  body(handle: Handle): RAPIER.RigidBody | undefined {
    this.sync();
    return this.bodies.get(handle);
  }

  isGrounded(handle: Handle): boolean {
    const body = this.body(handle);
    const own = body
      ? Array.from({ length: body.numColliders() }, (_, index) => body.collider(index))
      : this.colliders.of(handle);
    const { x, y } = this.rapier.gravity;
    const strength = Math.hypot(x, y);
    const down = strength > 0 ? { x: x / strength, y: y / strength } : { x: 0, y: -1 };
    let grounded = false;
    for (const collider of own) {
      this.rapier.contactPairsWith(collider, (other) => {
        this.rapier.contactPair(collider, other, (manifold, flipped) => {
          const normal = manifold.normal();
          if ((normal.x * down.x + normal.y * down.y) * (flipped ? -1 : 1) < GROUND.leastCosine) return;
          for (let i = 0; i < manifold.numContacts(); i++) grounded ||= manifold.contactDist(i) < GROUND.gap;
        });
      });
    }
    return grounded;
  }

  /** Sees the colliders as they were after the last step. */
  raycast(from: Vec2, to: Vec2, ignored: Handle): RayHit | undefined {
    const body = this.body(ignored);
    const ray = new RAPIER.Ray(vector(from), vector([to[0] - from[0], to[1] - from[1]]));
    const hit = this.rapier.castRayAndGetNormal(
      ray,
      1,
      true,
      RAPIER.QueryFilterFlags.EXCLUDE_SENSORS,
      undefined,
      undefined,
      body,
      (collider) => this.colliders.entityOf(collider.handle) !== ignored,
    );
    const entity = hit ? this.colliders.entityOf(hit.collider.handle) : undefined;
    if (!hit || entity === undefined) return undefined;
    const { x, y } = ray.pointAt(hit.timeOfImpact);
    return { entity, point: [x, y], normal: [hit.normal.x, hit.normal.y] };
  }

  dispose(): void {
    this.events.free();
    this.rapier.free();
  }

  private setGravity(gravity: RAPIER.Vector): void {
    if (gravity.x === this.rapier.gravity.x && gravity.y === this.rapier.gravity.y) return;
    this.rapier.gravity = gravity;
    this.rapier.forEachRigidBody((body) => body.wakeUp());
  }

  /** Makes Rapier's bodies and colliders match the World. */
  sync(): void {
    const touched = this.roster.takeTouched();
    const active: Handle[] = [];
    for (const handle of touched) {
      if (this.roster.isActive(handle)) active.push(handle);
      else {
        this.colliders.remove(handle);
        this.bodies.sync(handle, undefined);
      }
    }
    for (const handle of active) this.bodies.sync(handle, rigidBody.of(this.world.get(handle).components));
    const carriers = new Map<Handle, Carrier | undefined>();
    for (const handle of active) this.colliders.sync(handle, () => this.findCarrier(handle, carriers));
  }

  /** Remembering the answer for each ancestor keeps a deep chain linear. */
  private findCarrier(start: Handle, known: Map<Handle, Carrier | undefined>): Carrier | undefined {
    const path: Handle[] = [];
    let carrier: Carrier | undefined;
    for (let at: Handle | undefined = start; at !== undefined; at = this.world.get(at).parent) {
      const body = this.bodies.get(at);
      carrier = body ? { handle: at, body } : known.get(at);
      if (body || known.has(at)) break;
      path.push(at);
    }
    for (const handle of path) known.set(handle, carrier);
    return carrier;
  }
}
