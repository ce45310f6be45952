import { defineStore } from 'pinia';
import { computed } from 'vue';
import { World } from '../../../../core/world';
import { Selection, type SelectMode } from '../selection';
import { useDocuments } from './documents';

/** The selection of whichever document is active, for actions. A panel takes that of its own document. */
export const useSelection = defineStore('selection', () => {
  const documents = useDocuments();
  const none = new Selection(new World());
  const current = computed(() => documents.active?.selection ?? none);
  return {
    ids: computed(() => current.value.ids),
    idSet: computed(() => current.value.idSet),
    entities: computed(() => current.value.entities),
    primary: computed(() => current.value.primary),
    select: (ids: readonly string[], mode?: SelectMode) => current.value.select(ids, mode),
    clear: () => current.value.select([]),
  };
});
