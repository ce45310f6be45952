import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { PendingMerge } from '../../../core/protocol/features/merge';
import { on, useDocuments, useProblems } from '../../shell/app';

export const useMerge = defineStore('merge', () => {
  const documents = useDocuments();
  const problems = useProblems();
  const pending = shallowRef<PendingMerge>();

  /** The files known to hold conflict markers, the active document first. */
  const marked = computed(() => {
    const lines = new Map<string, number | undefined>();
    for (const problem of [documents.active?.failure, ...problems.all]) {
      if (problem?.code === 'conflict-markers' && problem.file) lines.set(problem.file, problem.line);
    }
    return Array.from(lines, ([file, line]) => ({ file, line }));
  });

  on('merge.pending', (merge) => (pending.value = merge));
  on('project.opened', () => (pending.value = undefined));

  return { pending, marked };
});
