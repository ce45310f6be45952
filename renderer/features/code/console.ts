import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import type { BuildLog } from '../../../core/build/output';
import { on } from '../../shell/app';

/** What each builder printed in its latest run. */
export const useConsole = defineStore('console', () => {
  const byScript = shallowReactive(new Map<string, readonly BuildLog[]>());

  on('builders.log', ({ script, lines }) => byScript.set(script, lines));
  on('project.opened', () => byScript.clear());

  /** All the output of a builder, or for a file that builders import, the lines it printed itself. */
  function linesFor(path: string): readonly BuildLog[] {
    return byScript.get(path) ?? [...byScript.values()].flat().filter(({ file }) => file === path);
  }

  return { linesFor };
});
