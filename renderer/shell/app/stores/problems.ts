import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import type { Problem } from '../../../../core/base/problem';
import { on } from '../client';

/** The project's problems: those that the main process reports, and those that only the window can find. */
export const useProblems = defineStore('problems', () => {
  const bySource = shallowReactive(new Map<string, readonly Problem[]>());
  const all = computed(() => [...bySource.values()].flat());

  /** Replaces the problems known under `source`. */
  function set(source: string, problems: readonly Problem[]): void {
    if (problems.length > 0) bySource.set(source, problems);
    else bySource.delete(source);
  }

  on('project.opened', () => bySource.clear());
  on('problems.changed', ({ source, problems }) => set(source, problems));

  return { all, set };
});
