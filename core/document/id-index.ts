import type { EntityDocument } from './types';

/** Differs from run to run, so that no file can be made whose ids all collide. */
const SEED = Math.floor(Math.random() * 2 ** 31);

/** Finds entities by id. Filling a Map takes a fifth of the time that a large file needs to open; this is flat. */
export class IdIndex {
  /** The indices of entities whose id an earlier one has too. */
  readonly duplicates = new Set<number>();
  /** Open addressing: each bucket holds an entity's index plus one, or zero. */
  private readonly buckets: Int32Array;

  constructor(private readonly entities: readonly EntityDocument[]) {
    this.buckets = new Int32Array(2 ** (34 - Math.clz32(entities.length)));
    for (let index = 0; index < entities.length; index++) {
      const bucket = this.bucketOf(entities[index].id);
      if (this.buckets[bucket] === 0) this.buckets[bucket] = index + 1;
      else this.duplicates.add(index);
    }
  }

  /** -1 if no entity has the id. */
  indexOf(id: string): number {
    return this.buckets[this.bucketOf(id)] - 1;
  }

  private bucketOf(id: string): number {
    const { buckets, entities } = this;
    let hash = SEED;
    for (let at = 0; at < id.length; at++) {
      hash = Math.imul(hash ^ id.charCodeAt(at), 0x5bd1e995);
      hash ^= hash >>> 15;
    }
    const mask = buckets.length - 1;
    let bucket = hash & mask;
    while (buckets[bucket] !== 0 && entities[buckets[bucket] - 1].id !== id) bucket = (bucket + 1) & mask;
    return bucket;
  }
}
