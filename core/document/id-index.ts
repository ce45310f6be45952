import { IdTable } from '../base/id-table';
import type { EntityDocument } from './types';

/** Finds a document's entities by id. Where they are in order, as in a saved file, that needs no table. */
export class IdIndex {
  /** The indices of entities whose id an earlier one has too. */
  readonly duplicates = new Set<number>();
  private readonly table: IdTable | undefined;

  constructor(private readonly entities: readonly EntityDocument[]) {
    if (isAscending(entities)) return;
    const table = (this.table = new IdTable(entities, entities.length));
    entities.forEach(({ id }, index) =>
      table.get(id) < 0 ? table.add(id, index) : this.duplicates.add(index),
    );
  }

  /** -1 if no entity has the id. */
  indexOf(id: string): number {
    const { table, entities } = this;
    if (table) return table.get(id);
    let low = 0;
    for (let high = entities.length; low < high;) {
      const middle = (low + high) >> 1;
      if (entities[middle].id < id) low = middle + 1;
      else high = middle;
    }
    return entities[low]?.id === id ? low : -1;
  }
}

function isAscending(entities: readonly EntityDocument[]): boolean {
  for (let index = 1; index < entities.length; index++)
    if (!(entities[index - 1].id < entities[index].id)) return false;
  return true;
}
