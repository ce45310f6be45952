<script setup lang="ts">
import { ref, useTemplateRef } from 'vue';
import { fileKindOf } from '../../../core/project';
import { RULES_VERSION, writeRules } from '../../../core/rules';
import { displayName, type Entity } from '../../../core/world';
import { request, showError, useDocuments, useProject } from '../../shell/app';
import SheetChoice from '../../shell/assets/SheetChoice.vue';
import { UiButton, UiDialog, UiField, UiSelect } from '../../kit';

const { grid } = defineProps<{ grid: Entity }>();
const emit = defineEmits<{ close: [layer?: string] }>();

const document = useDocuments().activeId!;
const files = useProject().authored.filter((path) => fileKindOf(path) === 'rules');
/** Empty for a new one. */
const file = ref('');
const isBusy = ref(false);
const choice = useTemplateRef('choice');

async function newFile(): Promise<string | undefined> {
  const chosen = await choice.value!.prepare();
  if (!chosen) return undefined;
  const text = writeRules({
    format_version: RULES_VERSION,
    texture: chosen.texture,
    cell_pixels: chosen.pixels,
    groups: [],
  });
  return request('rules.create', { document, name: displayName(grid), text });
}

function submit(): void {
  if (isBusy.value) return;
  isBusy.value = true;
  void create()
    .catch(showError)
    .finally(() => (isBusy.value = false));
}

async function create(): Promise<void> {
  const path = file.value || (await newFile());
  if (path !== undefined) emit('close', await request('rules.addLayer', { document, path, grid: grid.id! }));
}
</script>

<template>
  <UiDialog
    title="New Rule Layer"
    :description="`Rules choose tiles for the cells of ${displayName(grid)}, as you paint them.`"
    @close="emit('close')"
    @submit="submit"
  >
    <UiField v-if="files.length > 0" label="Rules">
      <UiSelect v-model="file" label="Rules" :options="[{ value: '', label: 'New rules' }, ...files]" />
    </UiField>
    <SheetChoice v-if="file === ''" ref="choice" />
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="choice?.fault !== undefined">Create</UiButton>
    </template>
  </UiDialog>
</template>
