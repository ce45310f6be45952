import { IdTable } from '../base/id-table';
import { KilnError } from '../base/problem';
import type { Entity } from './entity';
import { makeHandle, SLOT_COUNT, slotOf, type Handle } from './handle';
import type { Index } from './overlay';

/** Entity records by slot, with reuse. */
export class Slots {
  readonly records: (Entity | undefined)[];
  /** The newest generation that each slot has issued, which an undo may leave unoccupied. */
  private readonly generations: number[];
  private readonly free: number[];
  /** By slot, whether it is in `free`. */
  private readonly isListed: boolean[];

  constructor(original?: Slots) {
    this.records = original?.records.slice() ?? [];
    this.generations = original?.generations.slice() ?? [];
    this.free = original?.free.slice() ?? [];
    this.isListed = original?.isListed.slice() ?? [];
  }

  /** A handle that has never been issued. The caller fills its slot at once. */
  allocate(): Handle {
    for (let slot = this.free.pop(); slot !== undefined; slot = this.free.pop()) {
      this.isListed[slot] = false;
      // An undo may have filled the slot again since it was listed.
      if (this.records[slot] === undefined) return makeHandle(slot, ++this.generations[slot]);
    }
    if (this.records.length === SLOT_COUNT) {
      throw new KilnError('too-many-entities', `A world holds at most ${SLOT_COUNT} entities.`);
    }
    this.generations.push(0);
    return makeHandle(this.records.push(undefined) - 1, 0);
  }

  isVacant(handle: Handle): boolean {
    return slotOf(handle) < this.records.length && this.records[slotOf(handle)] === undefined;
  }

  release(handle: Handle): void {
    const slot = slotOf(handle);
    this.records[slot] = undefined;
    if (this.isListed[slot]) return;
    while (this.isListed.length < slot) this.isListed.push(false);
    this.isListed[slot] = true;
    this.free.push(slot);
  }
}

/** The handles of the records in some slots, by id. An id is deleted before its record goes. */
export class HandlesById implements Index<string, Handle> {
  private readonly table: IdTable;

  constructor(private readonly slots: Slots) {
    this.table = new IdTable(slots.records);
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
