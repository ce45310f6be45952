<script setup lang="ts">
import { ref, useTemplateRef } from 'vue';
import { stemOf } from '../../../core/project';
import { UiButton, UiDialog, UiSearchInput } from '../../kit';
import { fileItems, PickerList, searchIn } from '../../shell/fields';

defineProps<{ title: string; description: string; confirmLabel: string }>();
const emit = defineEmits<{ close: [path?: string] }>();

const picker = useTemplateRef('picker');
const query = ref('');
const source = searchIn(() => fileItems('prefab').map((item) => ({ ...item, label: stemOf(item.value) })));
</script>

<template>
  <UiDialog :title :description @close="emit('close')" @submit="picker?.choose()">
    <PickerList ref="picker" :query label="Prefabs" :source waits @pick="emit('close', $event)">
      <template #search><UiSearchInput v-model="query" label="Search prefabs" /></template>
    </PickerList>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!picker?.marked">{{ confirmLabel }}</UiButton>
    </template>
  </UiDialog>
</template>
