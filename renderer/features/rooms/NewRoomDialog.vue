<script setup lang="ts">
import { ref } from 'vue';
import type { Vec2 } from '../../../core/math';
import { UiButton, UiDialog, UiField, UiNumberInput, UiSelect, UiTextInput } from '../../kit';
import { fileItems } from '../../shell/fields';
import type { NewRoom } from './commands';
import { roomSettings } from './settings';

const { suggestion } = defineProps<{ suggestion: { name: string; size: Vec2 } }>();
const emit = defineEmits<{ close: [room?: NewRoom] }>();

const isTemplate = (path: string): number => Number(/template/i.test(path));
const scenes = fileItems('scene')
  .map(({ value }) => value)
  .sort((a, b) => isTemplate(b) - isTemplate(a));
const name = ref(suggestion.name);
const template = ref(scenes.includes(roomSettings.template) ? roomSettings.template : '');
const [width, height] = suggestion.size.map((side) => ref(Number(side.toPrecision(6))));

function create(): void {
  if (name.value.trim() === '') return;
  roomSettings.template = template.value;
  const start =
    template.value === '' ? { size: [width.value, height.value] as const } : { template: template.value };
  emit('close', { name: name.value.trim(), ...start });
}
</script>

<template>
  <UiDialog
    title="New Room"
    description="It gets a scene of its own: an empty one, or a copy of a template room."
    @close="emit('close')"
    @submit="create"
  >
    <UiField label="Name"
      ><UiTextInput v-model="name" label="Name" @focus="$event.target.select()"
    /></UiField>
    <UiField label="Template">
      <UiSelect
        v-model="template"
        label="Template"
        :options="[{ value: '', label: 'None: an empty room' }, ...scenes]"
      />
    </UiField>
    <UiField v-if="template === ''" label="Size">
      <UiNumberInput v-model="width" label="Width" :min="0.01" />
      <UiNumberInput v-model="height" label="Height" :min="0.01" />
    </UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="name.trim() === ''">Create</UiButton>
    </template>
  </UiDialog>
</template>
