<script setup lang="ts">
import { Braces, Plus } from 'lucide-vue-next';
import { onBeforeUnmount, useTemplateRef, watch } from 'vue';
import { CATEGORIES, isComponentKey, type ComponentDefinition } from '../../../core/components';
import type { Entity } from '../../../core/world';
import { attempt, componentIcon, useDocument } from '../../shell/app';
import { matcher, PickerButton, useComponents, type PickerItem } from '../../shell/fields';
import { UiButton } from '../../kit';
import { editDeclarations } from './declarations/open';
import { choosingComponent, foldedTypes } from './state';

const { entities, shared } = defineProps<{ entities: readonly Entity[]; shared: readonly string[] }>();
const components = useComponents();
const { id: document } = useDocument();
const on = () => ({ document, entities: entities.map(({ id }) => id!) });

/** No type has this name. */
const DECLARE = '#';

function* source(query: string): Iterable<PickerItem> {
  const matches = matcher(query);
  // What a component does is searched too, so that "follow" finds the camera's behaviour.
  const isNamed = ({ type, label }: ComponentDefinition): boolean => matches(`${label} ${type}`);
  const offered = components.registry.all
    .filter(({ type, unlisted }) => !unlisted && !shared.includes(type))
    .filter(({ type, label, doc }) => matches(`${label} ${type} ${doc}`))
    .sort((a, b) =>
      query
        ? Number(isNamed(b)) - Number(isNamed(a)) || a.label.length - b.label.length
        : CATEGORIES.indexOf(a.category) - CATEGORIES.indexOf(b.category) || a.label.localeCompare(b.label),
    );
  for (const { type, label, doc, category } of offered) {
    yield {
      value: type,
      label,
      tooltip: doc,
      icon: componentIcon(type),
      ...(query ? { detail: type } : { group: category }),
    };
  }
  if (isComponentKey(query) && !components.registry.get(query) && !shared.includes(query)) {
    yield { value: query, label: `Add "${query}" as free data`, icon: Plus, group: 'Your own' };
  }
  yield { value: DECLARE, label: 'Declare a component…', icon: Braces, group: 'Your own' };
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
