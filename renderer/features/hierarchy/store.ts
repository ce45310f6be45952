import { defineStore } from 'pinia';
import { ref } from 'vue';

export const useHierarchy = defineStore('hierarchy', () => ({
  query: ref(''),
  /** The id of the entity whose name is being typed. */
  renaming: ref<string>(),
}));
