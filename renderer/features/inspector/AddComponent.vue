<script setup lang="ts">
import { Braces, Plus } from 'lucide-vue-next';
import { onBeforeUnmount, useTemplateRef, watch } from 'vue';
import { CATEGORIES, isComponentKey } from '../../../core/components';
import { attempt, useDocument } from '../../shell/app';
import { componentIcon, PickerButton, useComponents, type PickerItem } from '../../shell/fields';
import { search, UiButton } from '../../kit';
import { editDeclarations } from './declarations/open';
import { choosingComponent, foldedTypes } from './state';

const { shared } = defineProps<{ shared: readonly string[] }>();
const components = useComponents();
const { id: document, selection } = useDocument();
const on = () => ({ document, entities: [...selection.ids] });

/** No type has this name. */
const DECLARE = '#';

function source(query: string): PickerItem[] {
  const offered = components.registry.all
    .filter(({ type, unlisted }) => !unlisted && !shared.includes(type))
    .sort(
      (a, b) =>
        CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) || a.label.localeCompare(b.label),
    );
  // What a component does is searched too, so that "follow" finds the camera's behaviour.
  const items = search(offered, query, ({ label, type, doc }) => [label, type, doc]).map(
    ({ type, label, doc, category }): PickerItem => ({
      value: type,
      label,
      tooltip: doc,
      icon: componentIcon(type),
      ...(query ? { detail: type } : { group: category }),
    }),
  );
  if (isComponentKey(query) && !components.registry.get(query) && !shared.includes(query))
    items.push({ value: query, label: `Add "${query}" as free data`, icon: Plus, group: 'Your own' });
  return [...items, { value: DECLARE, label: 'Declare a component…', icon: Braces, group: 'Your own' }];
}

async function add(picked: string): Promise<void> {
  const targets = on();
  const component = picked === DECLARE ? await editDeclarations('') : picked;
  if (component === undefined) return;
  foldedTypes.delete(component);
  await attempt('edit.addComponent', { ...targets, component });
}

// The shortcut opens the list while its button may be scrolled out of view.
const button = useTemplateRef('button');
watch(choosingComponent, (open) => open && button.value?.scrollIntoView({ block: 'nearest' }));
onBeforeUnmount(() => (choosingComponent.value = false));
</script>

<template>
  <div ref="button" class="add">
    <PickerButton v-model:open="choosingComponent" name="components" :source @pick="add">
      <UiButton :icon="Plus">Add Component</UiButton>
    </PickerButton>
  </div>
</template>

<style scoped>
.add {
  display: grid;
}
</style>
