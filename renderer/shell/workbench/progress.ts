import { defineStore } from 'pinia';
import { computed, shallowReactive, shallowRef, watch } from 'vue';
import { attempt, on } from '../app';

interface Task {
  readonly label: string;
  readonly fraction?: number;
  /** The button that ends it. */
  readonly end?: { readonly label: string; run(): unknown };
  /** It has taken a while already, and so shows at once. */
  readonly isLate?: boolean;
}

/** Work that is over sooner must not flash by. */
const NOTICEABLE_MS = 400;

/** The long work that is under way. */
export const useProgress = defineStore('progress', () => {
  const tasks = shallowReactive(new Map<string, Task>());
  const current = computed(() => [...tasks.values()].at(-1));
  const isNoticeable = shallowRef(false);
  const isShown = computed(() => isNoticeable.value || current.value?.isLate === true);

  watch(
    () => tasks.size > 0,
    (isBusy, _, onCleanup) => {
      isNoticeable.value = false;
      const timer = isBusy ? setTimeout(() => (isNoticeable.value = true), NOTICEABLE_MS) : undefined;
      onCleanup(() => clearTimeout(timer));
    },
  );
  on('progress', ({ task, label, fraction, cancellable }) => {
    const end = cancellable ? { label: 'Cancel', run: () => attempt('jobs.cancel', { task }) } : undefined;
    if (label === undefined) tasks.delete(task);
    else tasks.set(task, { label, fraction, end });
  });

  return { current, isShown, tasks };
});
