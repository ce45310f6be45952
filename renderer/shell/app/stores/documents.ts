import { defineStore } from 'pinia';
import { computed, markRaw, ref, shallowRef } from 'vue';
import type { DocumentId, DocumentStatus } from '../../../../core/protocol/features/documents';
import { applyChangeSet } from '../../../../core/protocol/mirror';
import { World } from '../../../../core/world';
import { on } from '../client';

/** The open documents, each with a mirror of its World. Mirrors are only read here; edits are requests. */
export const useDocuments = defineStore('documents', () => {
  const all = shallowRef<readonly DocumentStatus[]>([]);
  const activeId = ref<DocumentId>();
  /** Goes up when the active mirror changes. Worlds are not reactive: depend on this, or use `world.track()`. */
  const version = ref(0);
  const mirrors = new Map<DocumentId, World>();

  const active = computed(() => all.value.find(({ id }) => id === activeId.value));
  const world = computed(() => (activeId.value === undefined ? undefined : mirrors.get(activeId.value)));

  on('project.opened', () => {
    activeId.value = undefined;
    all.value = [];
    mirrors.clear();
  });

  on('document.status', (status) => {
    if (mirrors.has(status.id)) {
      all.value = all.value.map((other) => (other.id === status.id ? status : other));
    } else {
      mirrors.set(status.id, markRaw(new World()));
      all.value = [...all.value, status];
    }
  });

  on('document.changed', (changes) => {
    applyChangeSet(mirrors.get(changes.document)!, changes);
    if (changes.document === activeId.value) version.value++;
  });

  on('document.activated', ({ document }) => {
    activeId.value = document;
    version.value++;
  });

  on('document.closed', ({ document }) => {
    all.value = all.value.filter(({ id }) => id !== document);
    mirrors.delete(document);
  });

  return { all, activeId, active, world, version };
});
