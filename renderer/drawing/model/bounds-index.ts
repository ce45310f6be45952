import type { Plane } from '../view/projection';
import { emptyBounds, encloses, isEmpty, touches, type Bounds } from './bounds';

const BLOCK = 32;
const EMPTY = emptyBounds();

/**
 * Finds the slots whose bounds meet a frustum. Bounds are packed by slot under one box for every 32 slots.
 * Entities made together mostly lie together, so most blocks are skipped; when they do not, a query is one
 * pass over a typed array. Either way there is no tree to build on opening or to rebalance on a move.
 */
export class BoundsIndex {
  /** How many slots have bounds. */
  size = 0;
  private slots = new Float64Array(0);
  private blocks = new Float64Array(0);
  private readonly stale = new Set<number>();

  set(slot: number, bounds: Bounds = EMPTY): void {
    if (slot * 6 >= this.slots.length) this.grow(slot);
    this.size += Number(!isEmpty(bounds)) - Number(this.slots[slot * 6] <= this.slots[slot * 6 + 3]);
    for (let index = 0; index < 6; index++) this.slots[slot * 6 + index] = bounds[index];
    this.stale.add(Math.floor(slot / BLOCK));
  }

  touches(slot: number, planes: readonly Plane[]): boolean {
    return touches(planes, this.slots, slot * 6);
  }

  liesWithin(slot: number, planes: readonly Plane[]): boolean {
    return encloses(planes, this.slots, slot * 6);
  }

  query(planes: readonly Plane[], visit: (slot: number) => void): void {
    this.refit();
    const { slots, blocks } = this;
    for (let block = 0; block * 6 < blocks.length; block++) {
      if (!touches(planes, blocks, block * 6)) continue;
      for (let slot = block * BLOCK; slot < (block + 1) * BLOCK; slot++) {
        if (touches(planes, slots, slot * 6)) visit(slot);
      }
    }
  }

  private refit(): void {
    const { slots, blocks } = this;
    for (const block of this.stale) {
      for (let axis = 0; axis < 3; axis++) {
        let least = Infinity;
        let most = -Infinity;
        for (let at = block * BLOCK * 6 + axis; at < (block + 1) * BLOCK * 6; at += 6) {
          if (slots[at] < least) least = slots[at];
          if (slots[at + 3] > most) most = slots[at + 3];
        }
        blocks[block * 6 + axis] = least;
        blocks[block * 6 + axis + 3] = most;
      }
    }
    this.stale.clear();
  }

  private grow(slot: number): void {
    const blocks = 2 * (Math.floor(slot / BLOCK) + 1);
    const grown = (old: Float64Array, length: number): Float64Array<ArrayBuffer> => {
      const array = new Float64Array(length).fill(NaN);
      array.set(old);
      return array;
    };
    this.slots = grown(this.slots, blocks * BLOCK * 6);
    this.blocks = grown(this.blocks, blocks * 6);
  }
}
