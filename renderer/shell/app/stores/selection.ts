import { defineStore } from 'pinia';
import { computed, shallowReactive, shallowRef } from 'vue';
import type { DocumentId } from '../../../../core/protocol/features/documents';
import type { Entity } from '../../../../core/world';
import { stableList } from '../../../kit/stable';
import { on } from '../client';
import { useDocuments } from './documents';

export type SelectMode = 'replace' | 'add' | 'toggle';

/** What is selected in the active document. */
export const useSelection = defineStore('selection', () => {
  const documents = useDocuments();
  // Ids of entities that are gone stay here, so one that an undo or a rebuild brings back is selected again.
  const chosen = shallowReactive(new Map<DocumentId | undefined, readonly string[]>());
  /** Entities to point out without selecting them, such as those that a line of code made. */
  const highlighted = shallowRef<readonly string[]>([]);

  /** The same array for as long as the same entities are selected. */
  const ids = stableList(() => {
    void documents.version;
    const { world } = documents;
    return (chosen.get(documents.activeId) ?? []).filter((id) => world?.find(id) !== undefined);
  });
  const idSet = computed<ReadonlySet<string>>(() => new Set(ids.value));
  /** The current records, so this changes with every edit. */
  const entities = computed<readonly Entity[]>(() => {
    void documents.version;
    const { world } = documents;
    return world ? ids.value.map((id) => world.get(world.require(id))) : [];
  });
  /** The one selected last. */
  const primary = computed(() => entities.value.at(-1));

  function select(others: readonly string[], mode: SelectMode = 'replace'): void {
    const next = new Set(mode === 'replace' ? [] : ids.value);
    for (const id of others) {
      const wasSelected = next.delete(id);
      if (!wasSelected || mode !== 'toggle') next.add(id);
    }
    chosen.set(documents.activeId, [...next]);
  }

  function clear(): void {
    select([]);
  }

  on('project.opened', () => chosen.clear());
  on('document.closed', ({ document }) => void chosen.delete(document));
  on('document.activated', () => (highlighted.value = []));

  return { ids, idSet, entities, primary, highlighted, select, clear };
});
