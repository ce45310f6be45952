/** Differs from run to run, so that no file can be made whose ids all collide. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/**
 * From ids to places in a list that holds them. Filling a Map takes a sixth of the time that a large file needs to
 * open, since it looks at the other keys on its way. This keeps their hashes instead.
 */
export class IdTable {
  /** Open addressing. A bucket is two numbers: the place plus one, or zero, and the hash. */
  private buckets: Int32Array;
  private count = 0;

  constructor(
    private readonly list: readonly ({ readonly id?: string } | undefined)[],
    expected = 1,
  ) {
    this.buckets = new Int32Array(2 ** (34 - Math.clz32(expected || 1)));
  }

  /** -1 if the id is not here. */
  get(id: string): number {
    return this.buckets[this.find(id)] - 1;
  }

  /** The id must not be here yet. */
  add(id: string, place: number): void {
    if (++this.count * 4 > this.buckets.length) {
      const old = this.buckets;
      this.buckets = new Int32Array(old.length * 2);
      for (let at = 0; at < old.length; at += 2) if (old[at] !== 0) this.put(old[at], old[at + 1]);
    }
    this.put(place + 1, hashOf(id));
  }

  /** The list must still hold the id. */
  delete(id: string): void {
    const { buckets } = this;
    const mask = buckets.length - 2;
    let gap = this.find(id);
    if (buckets[gap] === 0) return;
    this.count--;
    // Whatever had to pass over the gap moves back into it.
    for (let at = (gap + 2) & mask; buckets[at] !== 0; at = (at + 2) & mask) {
      if (((at - (buckets[at + 1] & mask)) & mask) < ((at - gap) & mask)) continue;
      buckets[gap] = buckets[at];
      buckets[gap + 1] = buckets[at + 1];
      gap = at;
    }
    buckets[gap] = 0;
  }

  private find(id: string): number {
    const { buckets, list } = this;
    const mask = buckets.length - 2;
    const hash = hashOf(id);
    let at = hash & mask;
    while (buckets[at] !== 0 && (buckets[at + 1] !== hash || list[buckets[at] - 1]?.id !== id))
      at = (at + 2) & mask;
    return at;
  }

  private put(entry: number, hash: number): void {
    const { buckets } = this;
    const mask = buckets.length - 2;
    let at = hash & mask;
    while (buckets[at] !== 0) at = (at + 2) & mask;
    buckets[at] = entry;
    buckets[at + 1] = hash;
  }
}

/** An id is mostly looked for and then added, and a parent's is asked for by each child. */
let [lastId, lastHash] = ['', SEED];

function hashOf(id: string): number {
  if (id === lastId) return lastHash;
  let hash = SEED;
  for (let at = 0; at < id.length; at++) {
    hash = Math.imul(hash ^ id.charCodeAt(at), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  lastId = id;
  return (lastHash = hash);
}
