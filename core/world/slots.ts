import { IdTable } from '../base/id-table';
import { KilnError } from '../base/problem';
import type { Entity } from './entity';
import { makeHandle, SLOT_COUNT, slotOf, type Handle } from './handle';
import type { Index } from './overlay';

/** Entity records by slot, with reuse. */
export class Slots {
  readonly records: (Entity | undefined)[];
  /** The newest generation that each slot has issued, which an undo may leave unoccupied. */
  private generations: Uint32Array;
  /** The free slots as a chain: each holds the next plus two, so that zero is one that is not listed. */
  private links: Uint32Array;
  private firstFree: number;

  constructor(original?: Slots) {
    this.records = original?.records.slice() ?? [];
    this.generations = original?.generations.slice() ?? new Uint32Array();
    this.links = original?.links.slice() ?? new Uint32Array();
    this.firstFree = original?.firstFree ?? -1;
  }

  /** A handle that has never been issued. The caller fills its slot at once. */
  allocate(): Handle {
    while (this.firstFree >= 0) {
      const slot = this.firstFree;
      this.firstFree = this.links[slot] - 2;
      this.links[slot] = 0;
      // An undo may have filled the slot again since it was listed.
      if (this.records[slot] === undefined) return makeHandle(slot, ++this.generations[slot]);
    }
    if (this.records.length === SLOT_COUNT) {
      throw new KilnError('too-many-entities', `A world holds at most ${SLOT_COUNT} entities.`);
    }
    return makeHandle(this.records.push(undefined) - 1, 0);
  }

  isVacant(handle: Handle): boolean {
    return slotOf(handle) < this.records.length && this.records[slotOf(handle)] === undefined;
  }

  release(handle: Handle): void {
    const slot = slotOf(handle);
    this.records[slot] = undefined;
    if (slot >= this.links.length) {
      this.links = widened(this.links, this.records.length);
      this.generations = widened(this.generations, this.records.length);
    }
    if (this.links[slot] !== 0) return;
    this.links[slot] = this.firstFree + 2;
    this.firstFree = slot;
  }
}

function widened(array: Uint32Array, least: number): Uint32Array {
  const wider = new Uint32Array(Math.max(least, array.length * 2));
  wider.set(array);
  return wider;
}

/** The handles of the records in some slots, by id. An id is deleted before its record goes. */
export class HandlesById implements Index<string, Handle> {
  private readonly table: IdTable;

  constructor(
    private readonly slots: Slots,
    expected?: number,
  ) {
    this.table = new IdTable(slots.records, expected);
  }

  get(id: string): Handle | undefined {
    // Scripts may ask for anything.
    const slot = typeof id === 'string' ? this.table.get(id) : -1;
    return slot < 0 ? undefined : this.slots.records[slot]!.handle;
  }

  set(id: string, handle: Handle): void {
    this.table.add(id, slotOf(handle));
  }

  delete(id: string): void {
    this.table.delete(id);
  }
}
