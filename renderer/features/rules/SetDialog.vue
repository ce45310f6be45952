<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import { getKey, withKey } from '../../../core/json/value';
import { UiButton, UiCheckbox, UiDialog, UiField, UiTextInput } from '../../kit';
import { useRules } from './store';

const { name = undefined } = defineProps<{ name?: string }>();
const emit = defineEmits<{ close: [saved?: string] }>();

const rules = useRules();
const sets = rules.set!.sets ?? {};
const typed = ref(name ?? '');
const members = shallowRef((name !== undefined && getKey(sets, name)) || []);
const offered = [...new Set([...rules.values.map(([value]) => value), ...members.value])];
const isTaken = computed(() => name === undefined && Object.hasOwn(sets, typed.value.trim()));

async function save(): Promise<void> {
  const saved = name ?? typed.value.trim();
  if (saved === '' || isTaken.value) return;
  await rules.change('Change set', { ...rules.set!, sets: withKey(sets, saved, members.value) });
  emit('close', saved);
}
</script>

<template>
  <UiDialog
    :title="name === undefined ? 'New Set of Values' : `The Set ${name}`"
    description="A pattern can ask for any of a set, such as all that is ground."
    @close="emit('close')"
    @submit="save"
  >
    <UiField
      v-if="name === undefined"
      label="Name"
      :error="isTaken ? 'There is such a set already.' : undefined"
    >
      <UiTextInput v-model="typed" label="Name" />
    </UiField>
    <UiCheckbox
      v-for="value in offered"
      :key="value"
      :label="value"
      :model-value="members.includes(value)"
      @update:model-value="
        members = offered.filter((other) => (other === value ? $event : members.includes(other)))
      "
    />
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="typed.trim() === '' || isTaken">Save Set</UiButton>
    </template>
  </UiDialog>
</template>
