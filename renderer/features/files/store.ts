import { defineStore } from 'pinia';
import { shallowReactive, shallowRef } from 'vue';
import type { DocumentId } from '../../../core/protocol/features/documents';
import type { OutsideChange, RecoveryOffer } from '../../../core/protocol/features/files';
import { on } from '../../shell/app';

/** What waits for a decision: outside changes to open documents, and unsaved work from an earlier run. */
export const useFiles = defineStore('files', () => {
  const outside = shallowReactive(new Map<DocumentId, OutsideChange>());
  const offers = shallowRef<readonly RecoveryOffer[]>([]);

  on('project.opened', () => {
    outside.clear();
    offers.value = [];
  });
  on('files.outside', ({ document, change }) =>
    change ? outside.set(document, change) : outside.delete(document),
  );
  on('files.recovery', (recovery) => (offers.value = recovery.offers));

  return { outside, offers };
});
