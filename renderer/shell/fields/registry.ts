import { defineStore } from 'pinia';
import { computed, markRaw, shallowRef } from 'vue';
import { parseDeclarations, readDeclaredComponents } from '../../../core/components';
import { on } from '../app';

/** The component definitions of the open project: the built-in ones and its own. */
export const useComponents = defineStore('components', () => {
  const text = shallowRef<string>();
  const registry = computed(() => markRaw(readDeclaredComponents(text.value).registry));
  /** The entries of the project's components file, by type. */
  const declarations = computed(() => parseDeclarations(text.value ?? '{}'));

  const enums = computed(() => parseDeclarations(text.value ?? '{}', 'enums'));

  on('project.opened', () => (text.value = undefined));
  on('components.declared', (declared) => (text.value = declared.text));

  return { registry, declarations, enums };
});
