import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import { on } from '../app';

interface Task {
  readonly label: string;
  readonly fraction?: number;
  /** The id of an action that ends it. */
  readonly stop?: string;
}

/** The long work that is under way. */
export const useProgress = defineStore('progress', () => {
  const tasks = shallowReactive(new Map<string, Task>());
  const current = computed(() => [...tasks.values()].at(-1));

  on('progress', ({ task, label, fraction }) => {
    if (label === undefined) tasks.delete(task);
    else tasks.set(task, { label, fraction });
  });

  return { current, tasks };
});
