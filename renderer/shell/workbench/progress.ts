import { defineStore } from 'pinia';
import { computed, shallowReactive } from 'vue';
import { on } from '../app';

/** The long work that is under way. */
export const useProgress = defineStore('progress', () => {
  const tasks = shallowReactive(new Map<string, { readonly label: string; readonly fraction?: number }>());
  const current = computed(() => [...tasks.values()].at(-1));

  on('progress', ({ task, label, fraction }) => {
    if (label === undefined) tasks.delete(task);
    else tasks.set(task, { label, fraction });
  });

  return { current };
});
