import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import type { Problem } from '../../../../core/base/problem';
import { on } from '../client';

/** The project's problems: those that the main process reports, and those that only the window can find. */
export const useProblems = defineStore('problems', () => {
  const bySource = shallowReactive(new Map<string, readonly Problem[]>());
  // Two scenes may use one faulty script, and an export meets what the editor has listed.
  const all = computed(() => {
    const keyOf = ({ file, line, entity, message }: Problem): string =>
      [file, line, entity, message].join('\0');
    return [...new Map([...bySource.values()].flat().map((problem) => [keyOf(problem), problem])).values()];
  });

  /** Replaces the problems known under `source`. */
  function set(source: string, problems: readonly Problem[]): void {
    if (problems.length > 0) bySource.set(source, problems);
    else bySource.delete(source);
  }

  on('project.opened', () => bySource.clear());
  on('problems.changed', ({ source, problems }) => set(source, problems));

  return { all, set };
});
