import type RAPIER from '@dimforge/rapier2d-compat';
import { turn } from '../../math/vector';
import type { ColliderPlan } from './descriptors';

/** How far a body may be inside a platform, besides its last step's travel, and still land on it. */
const SLACK = 0.05;

const pairKey = (platform: number, body: number): string => `${platform} ${body}`;

/** Decides before each step which one-way colliders hold which bodies, since Rapier's hooks may not look at shapes. */
export class OneWays {
  private holding = new Set<string>();

  constructor(
    private readonly rapier: RAPIER.World,
    private readonly planOf: (collider: number) => ColliderPlan | undefined,
  ) {}

  /** False while one of the two is one-way and lets the other through. */
  allows(first: number, second: number): boolean {
    const holds = (platform: number, body: number): boolean => this.holding.has(pairKey(platform, body));
    const oneWay = this.planOf(first)?.side ?? this.planOf(second)?.side;
    return !oneWay || holds(first, second) || holds(second, first);
  }

  decide(seconds: number): void {
    const held = this.holding;
    this.holding = new Set();
    const bodies: RAPIER.RigidBody[] = [];
    this.rapier.forEachRigidBody((body) => void (body.isDynamic() && bodies.push(body)));
    for (const body of bodies) {
      const { x, y } = body.linvel();
      const slack = SLACK + Math.hypot(x, y) * seconds;
      for (let index = 0; index < body.numColliders(); index++) {
        const collider = body.collider(index);
        for (const platform of this.platformsNear(collider, slack)) {
          const key = pairKey(platform.handle, collider.handle);
          const contact = platform.contactCollider(collider, slack);
          if (!contact) continue;
          const { side, rotation } = this.planOf(platform.handle)!;
          const [nx, ny] = turn(side!.normal, platform.rotation() - rotation);
          const cosine = (contact.normal1.x * nx + contact.normal1.y * ny) / Math.hypot(nx, ny);
          const lands =
            contact.distance >
            -SLACK - Math.max(0, -(x * contact.normal1.x + y * contact.normal1.y)) * seconds;
          if (cosine >= Math.cos(side!.angle) - 1e-4 && (lands || held.has(key))) this.holding.add(key);
        }
      }
    }
  }

  private platformsNear(collider: RAPIER.Collider, slack: number): RAPIER.Collider[] {
    const near: RAPIER.Collider[] = [];
    const reach = (this.planOf(collider.handle)?.reach ?? 0) + slack;
    this.rapier.collidersWithAabbIntersectingAabb(collider.translation(), { x: reach, y: reach }, (other) => {
      if (other.handle !== collider.handle && this.planOf(other.handle)?.side) near.push(other);
      return true;
    });
    return near;
  }
}
