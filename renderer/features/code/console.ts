import { defineStore } from 'pinia';
import { shallowReactive } from 'vue';
import type { BuildLog } from '../../../core/build/output';
import { displayName } from '../../../core/world';
import { on, perDocument, useDocuments } from '../../shell/app';

interface Printed {
  readonly script: string;
  readonly lines: readonly BuildLog[];
}

/** What one run printed. Targets with the same inputs share a run. */
export interface ConsoleRun {
  readonly targets: { readonly id: string; readonly name: string }[];
  readonly lines: readonly BuildLog[];
}

/** What each target's builder printed in its latest run. */
export const useConsole = defineStore('console', () => {
  const documents = useDocuments();
  const byDocument = perDocument<Map<string, Printed>>();

  on('builders.log', ({ document, targets, script, lines }) => {
    if (!byDocument.has(document)) byDocument.set(document, shallowReactive(new Map()));
    const [byTarget, printed] = [byDocument.get(document)!, { script, lines }];
    for (const id of targets) {
      if (lines.length > 0) byTarget.set(id, printed);
      else byTarget.delete(id);
    }
  });

  /** In the active document: all the output of a builder, or for a file that builders import, its own lines. */
  function runsFor(path: string): ConsoleRun[] {
    const runs = new Map<Printed, ConsoleRun>();
    const world = documents.active?.live;
    for (const [id, printed] of byDocument.get(documents.activeId) ?? []) {
      const handle = world?.find(id);
      if (handle === undefined) continue;
      const lines =
        printed.script === path ? printed.lines : printed.lines.filter(({ file }) => file === path);
      if (!runs.has(printed)) runs.set(printed, { targets: [], lines });
      runs.get(printed)!.targets.push({ id, name: displayName(world!.get(handle)) });
    }
    return [...runs.values()].filter(({ lines }) => lines.length > 0);
  }

  return { runsFor };
});
