import { defineStore } from 'pinia';
import { shallowRef } from 'vue';
import type { OutsideChange, RecoveryOffer } from '../../../core/protocol/features/files';
import { on, perDocument } from '../../shell/app';

/** What waits for a decision: outside changes to open documents, and unsaved work from an earlier run. */
export const useFiles = defineStore('files', () => {
  const outside = perDocument<OutsideChange>();
  const offers = shallowRef<readonly RecoveryOffer[]>([]);

  on('project.opened', () => (offers.value = []));
  on('files.outside', ({ document, change }) =>
    change ? outside.set(document, change) : outside.delete(document),
  );
  on('files.recovery', (recovery) => (offers.value = recovery.offers));

  return { outside, offers };
});
