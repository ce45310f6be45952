import { defineStore } from 'pinia';
import { shallowRef, watch } from 'vue';
import { fileNameOf } from '../../../core/project';
import { on, perDocument, runAction, useDocuments } from '../../shell/app';
import { useProgress } from '../../shell/workbench/progress';
import { useBuilders } from './store';

/** A build of many short runs has no one run to report on, and shows after this long. */
const PATIENCE_MS = 600;

/** Puts a long build of the active document in the status bar, with Stop. */
export const useBuildProgress = defineStore('build-progress', () => {
  const [documents, builders, { tasks }] = [useDocuments(), useBuilders(), useProgress()];
  const runs = perDocument<{ readonly label: string; readonly fraction: number } | undefined>();
  const isSlow = shallowRef(false);

  on('builders.progress', ({ document, progress }) => {
    const { script = '', seconds = 0, share = 0 } = progress ?? {};
    const label = `Running ${fileNameOf(script)}: ${seconds.toFixed(0)} s, ${Math.round(share * 100)}% of its limit`;
    runs.set(document, progress && { label, fraction: share });
  });
  watch(builders.isBusy, (busy, _, onCleanup) => {
    isSlow.value = false;
    const timer = busy ? setTimeout(() => (isSlow.value = true), PATIENCE_MS) : undefined;
    onCleanup(() => clearTimeout(timer));
  });
  watch([() => runs.get(documents.activeId), isSlow], ([run, slow]) => {
    const end = { label: 'Stop', run: () => runAction('builder.stop') };
    if (run || slow) tasks.set('builders', { label: 'Building…', ...run, end, isLate: true });
    else tasks.delete('builders');
  });

  return { isLong: (): boolean => tasks.has('builders') };
});
