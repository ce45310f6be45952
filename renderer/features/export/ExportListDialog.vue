<script setup lang="ts">
import { FolderOpen, PackageOpen, Plus, Trash2 } from 'lucide-vue-next';
import { ref } from 'vue';
import { documentKindOf } from '../../../core/document';
import type { ListedExport } from '../../../core/export/listed';
import { request, useDocuments, useProject } from '../../shell/app';
import { UiButton, UiDialog, UiEmptyState, UiIconButton, UiSelect } from '../../kit';
import { FORMATS } from './formats';

type Row = ListedExport & { refusal?: string };

const { listed } = defineProps<{ listed: readonly Row[] }>();
const emit = defineEmits<{ close: [exports?: ListedExport[]] }>();

const rows = ref(listed.map((row) => ({ ...row })));
const sources = useProject().authored.filter((path) => documentKindOf(path));
const active = useDocuments().active?.path;

async function pickFolder(row: Row): Promise<boolean> {
  const out = await request('export.pickFolder', { near: row.out || undefined });
  if (out !== undefined) Object.assign(row, { out, refusal: undefined });
  return out !== undefined;
}

async function add(): Promise<void> {
  const { format = 'tmj', out = '' } = rows.value.at(-1) ?? {};
  const row: Row = { source: sources.find((path) => path === active) ?? sources[0], format, out };
  if (await pickFolder(row)) rows.value.push(row);
}

function submit(): void {
  emit(
    'close',
    rows.value.map(({ source, format, out }) => ({ source, format, out })),
  );
}
</script>

<template>
  <UiDialog
    title="Export on Save"
    description="Each save refreshes these in the background. A failure shows in Problems."
    :width="680"
    @close="emit('close')"
    @submit="submit"
  >
    <UiEmptyState
      v-if="rows.length === 0"
      :icon="PackageOpen"
      title="No exports yet"
      hint="Add one, and pick a folder that your game loads from."
    />
    <div
      v-for="(row, index) in rows"
      :key="index"
      class="row"
      role="group"
      :aria-label="`Export ${index + 1}`"
    >
      <UiSelect
        v-model="row.source"
        label="Scene or world map"
        :options="sources"
        :placeholder="row.source"
      />
      <UiSelect v-model="row.format" label="Format" :options="FORMATS" />
      <span class="ui-muted ui-truncate" :data-tooltip="row.out">{{ row.out }}</span>
      <UiIconButton :icon="FolderOpen" label="Choose Folder…" @click="pickFolder(row)" />
      <UiIconButton :icon="Trash2" label="Remove Export" @click="rows.splice(index, 1)" />
      <p v-if="row.refusal" class="refusal" role="alert">Not exported. {{ row.refusal }}</p>
    </div>
    <template #footer>
      <UiButton class="add" :icon="Plus" :disabled="sources.length === 0" @click="add">Add Export…</UiButton>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Save</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.row {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 150px minmax(0, 1fr) auto auto;
  gap: var(--space-2);
  align-items: center;
}
.refusal {
  grid-column: 1 / -1;
  color: var(--danger);
}
.add {
  margin-right: auto;
}
</style>
