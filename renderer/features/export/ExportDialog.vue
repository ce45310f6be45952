<script setup lang="ts">
import { computed, ref } from 'vue';
import type { ExportFormat } from '../../../core/export/listed';
import { UiButton, UiCheckbox, UiDialog, UiField, UiSelect } from '../../kit';
import { FORMATS } from './formats';

const { initial } = defineProps<{ path: string; initial: ExportFormat }>();
const emit = defineEmits<{ close: [format?: ExportFormat] }>();

const options = FORMATS.filter(({ value }) => value !== 'web');
const format = ref<ExportFormat>(initial === 'web' ? 'kiln' : initial);
const web = ref(initial !== 'kiln');
const doc = computed(() => options.find(({ value }) => value === format.value)?.doc);
</script>

<template>
  <UiDialog
    title="Export"
    :description="`Writes ${path} as it stands.`"
    :width="480"
    @close="emit('close')"
    @submit="emit('close', format === 'kiln' && web ? 'web' : format)"
  >
    <UiField label="Format"><UiSelect v-model="format" label="Format" :options /></UiField>
    <p class="doc">{{ doc }}</p>
    <UiCheckbox v-if="format === 'kiln'" v-model="web" label="Add a web page that plays it" />
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Choose Folder…</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.doc {
  margin: 0;
  color: var(--text-muted);
}
</style>
