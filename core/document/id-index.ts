import type { EntityDocument } from './types';

/** Differs from run to run, so that no file can be made whose ids all collide. */
const SEED = Math.floor(Math.random() * 2 ** 31);

/**
 * Finds entities by id. Filling a Map takes a fifth of the time that a large file needs to open. This is flat, and where
 * the ids are in order, as in a saved file, it needs no table at all.
 */
export class IdIndex {
  /** The indices of entities whose id an earlier one has too. */
  readonly duplicates = new Set<number>();
  /** Open addressing: each bucket holds an entity's index plus one, or zero. */
  private readonly buckets = new Int32Array();

  constructor(private readonly entities: readonly EntityDocument[]) {
    if (isAscending(entities)) return;
    this.buckets = new Int32Array(2 ** (34 - Math.clz32(entities.length)));
    for (let index = 0; index < entities.length; index++) {
      const bucket = this.bucketOf(entities[index].id);
      if (this.buckets[bucket] === 0) this.buckets[bucket] = index + 1;
      else this.duplicates.add(index);
    }
  }

  /** -1 if no entity has the id. */
  indexOf(id: string): number {
    const { buckets, entities } = this;
    if (buckets.length > 0) return buckets[this.bucketOf(id)] - 1;
    let low = 0;
    for (let high = entities.length; low < high;) {
      const middle = (low + high) >> 1;
      if (entities[middle].id < id) low = middle + 1;
      else high = middle;
    }
    return entities[low]?.id === id ? low : -1;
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

function isAscending(entities: readonly EntityDocument[]): boolean {
  for (let index = 1; index < entities.length; index++)
    if (!(entities[index - 1].id < entities[index].id)) return false;
  return true;
}
