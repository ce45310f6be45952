<script setup lang="ts">
// A scene's bounds, background and fields, shown while nothing is selected.
import { Frame, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { kilnRoom } from '../../../core/components';
import { roomOf } from '../../../core/rooms';
import { UiButton, UiSection } from '../../kit';
import { attempt, runAction, useDocument } from '../../shell/app';
import {
  ComponentFields,
  componentIcon,
  inOrder,
  PickerButton,
  searchIn,
  useComponents,
} from '../../shell/fields';

const { id, kind, live } = useDocument();
const components = useComponents();
const entity = computed(() => roomOf(live)?.entity);
const fields = computed(() =>
  inOrder(Object.keys(entity.value?.components ?? {})).filter((key) => key !== kilnRoom.type),
);
const declared = searchIn(() => [
  ...components.registry.declared
    .filter(({ type }) => !fields.value.includes(type))
    .map(({ type, label }) => ({ value: type, label, detail: type, icon: componentIcon(type) })),
  { value: '', label: 'Declare new fields…', icon: Plus },
]);

function addFields(component: string): void {
  if (component === '') void runAction('project.components');
  else void attempt('edit.addComponent', { document: id, entities: [entity.value!.id!], component });
}
</script>

<template>
  <template v-if="kind === 'scene'">
    <UiSection title="Room" :icon="Frame">
      <ComponentFields v-if="entity" :entities="[entity]" :component-key="kilnRoom.type" />
      <div class="actions">
        <PickerButton v-if="entity" name="room fields" :source="declared" @pick="addFields">
          <UiButton :icon="Plus">Add Room Fields…</UiButton>
        </PickerButton>
        <template v-else>
          <p class="ui-muted">A room is a scene with bounds, a background and fields of its own.</p>
          <UiButton :icon="Frame" @click="runAction('rooms.make')">Make Room</UiButton>
        </template>
      </div>
    </UiSection>
    <UiSection
      v-for="key in fields"
      :key
      :title="components.registry.get(key)?.label ?? key"
      :icon="componentIcon(key)"
    >
      <ComponentFields :entities="[entity!]" :component-key="key" />
    </UiSection>
  </template>
</template>

<style scoped>
.actions {
  display: grid;
  gap: var(--space-2);
  margin-top: var(--space-1);
}
</style>
