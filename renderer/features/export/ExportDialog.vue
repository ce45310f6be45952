<script setup lang="ts">
import { computed, ref } from 'vue';
import { UiButton, UiCheckbox, UiDialog, UiField, UiNumberInput, UiSelect } from '../../kit';
import { FORMATS, type ExportChoice } from './formats';

const { initial } = defineProps<{ path: string; initial: ExportChoice }>();
const emit = defineEmits<{ close: [choice?: ExportChoice] }>();

const PICTURE = {
  value: 'png',
  label: 'Picture (.png)',
  doc: "As the viewport draws it, without the editor's marks or screen UI.",
} as const;
const options = [...FORMATS.filter(({ value }) => value !== 'web'), PICTURE];
const format = ref<ExportChoice['format']>(initial.format === 'web' ? 'kiln' : initial.format);
const web = ref(initial.format !== 'kiln');
const scale = ref('scale' in initial ? initial.scale : 1);
const choice = computed((): ExportChoice => {
  if (format.value === 'png') return { format: 'png', scale: scale.value };
  return { format: format.value === 'kiln' && web.value ? 'web' : format.value };
});
const doc = computed(() => options.find(({ value }) => value === format.value)?.doc);
</script>

<template>
  <UiDialog
    title="Export"
    :description="`Writes ${path} as it stands.`"
    :width="480"
    @close="emit('close')"
    @submit="emit('close', choice)"
  >
    <UiField label="Format"><UiSelect v-model="format" label="Format" :options /></UiField>
    <p class="ui-muted">{{ doc }}</p>
    <UiCheckbox v-if="format === 'kiln'" v-model="web" label="Add a web page that plays it" />
    <UiField v-if="format === 'png'" label="Scale"
      ><UiNumberInput v-model="scale" label="Scale" :min="0.001" :step="0.25"
    /></UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">{{
        format === 'png' ? 'Choose File…' : 'Choose Folder…'
      }}</UiButton>
    </template>
  </UiDialog>
</template>
