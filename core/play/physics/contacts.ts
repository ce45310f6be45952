import type RAPIER from '@dimforge/rapier2d-compat';
import type { Handle } from '../../world';

export interface Collision {
  readonly entities: readonly [Handle, Handle];
  readonly started: boolean;
}

interface Pair {
  readonly entities: readonly [Handle, Handle];
  colliders: number;
  reported: boolean;
}

const pairKey = (a: number, b: number): string => (a < b ? `${a} ${b}` : `${b} ${a}`);

/** Turns events between colliders into one start and one end for each pair of entities. */
export class Contacts {
  private readonly byEntities = new Map<string, Pair>();
  private readonly byColliders = new Map<string, Pair>();

  drain(queue: RAPIER.EventQueue, entityOf: (collider: number) => Handle | undefined): Collision[] {
    const changed = new Set<Pair>();
    queue.drainCollisionEvents((first, second, started) => {
      const key = pairKey(first, second);
      const known = this.byColliders.get(key);
      if (started === (known !== undefined)) return;
      const pair = known ?? this.pairOf(entityOf(first), entityOf(second));
      if (!pair) return;
      if (started) this.byColliders.set(key, pair);
      else this.byColliders.delete(key);
      pair.colliders += started ? 1 : -1;
      changed.add(pair);
    });

    const collisions: Collision[] = [];
    for (const pair of changed) {
      const started = pair.colliders > 0;
      if (started !== pair.reported) collisions.push({ entities: pair.entities, started });
      pair.reported = started;
      if (!started) this.byEntities.delete(pairKey(...pair.entities));
    }
    return collisions;
  }

  private pairOf(a: Handle | undefined, b: Handle | undefined): Pair | undefined {
    if (a === undefined || b === undefined || a === b) return undefined;
    const pair = this.byEntities.get(pairKey(a, b)) ?? { entities: [a, b], colliders: 0, reported: false };
    this.byEntities.set(pairKey(a, b), pair);
    return pair;
  }
}
