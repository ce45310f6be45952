<script setup lang="ts">
import { formatProblem, type Problem } from '../../../core/base/problem';
import { fileNameOf } from '../../../core/project';
import type { ImportReport } from '../../../core/protocol/features/import';
import { countOf, UiButton, UiDialog } from '../../kit';

const { report } = defineProps<{ report: ImportReport }>();
const emit = defineEmits<{ close: [] }>();

function placeOf({ file, line }: Problem): string {
  return file === undefined ? '' : `${fileNameOf(file)}:${line ?? 1}`;
}

function copyNotes(): Promise<void> {
  return navigator.clipboard.writeText(report.notes.map(formatProblem).join('\n'));
}
</script>

<template>
  <UiDialog
    :title="`Imported ${report.scene}`"
    :description="`It has ${countOf(report.entities, 'entity', 'entities')}. ${report.notes.length === 0 ? 'Everything was carried over.' : ''}`"
    :width="600"
    @close="emit('close')"
    @submit="emit('close')"
  >
    <section v-if="report.notes.length > 0">
      <h3>Not carried over as it was</h3>
      <ul class="notes" aria-label="Not carried over" tabindex="0">
        <li v-for="(note, index) in report.notes" :key="index">
          <span>{{ note.message }}</span>
          <span class="place">{{ placeOf(note) }}</span>
        </li>
      </ul>
    </section>
    <details v-if="report.added.length > 0">
      <summary>{{ countOf(report.added.length, 'file') }} added to the project</summary>
      <ul aria-label="Files added" tabindex="0">
        <li v-for="path in report.added" :key="path">{{ path }}</li>
      </ul>
    </details>
    <template #footer>
      <UiButton v-if="report.notes.length > 0" @click="copyNotes"> Copy List </UiButton>
      <UiButton variant="primary" type="submit">Done</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
h3 {
  font-size: var(--font-size);
}

ul {
  max-height: 260px;
  margin: var(--space-2) 0 0;
  overflow-y: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  list-style: none;
  overflow-wrap: anywhere;
  user-select: text;
}

li {
  display: flex;
  justify-content: space-between;
  gap: var(--space-4);
  padding: var(--space-1) var(--space-3);
}

.notes li {
  padding-block: var(--space-2);
}

.notes li + li {
  border-top: 1px solid var(--border);
}

.place {
  flex: none;
  max-width: 35%;
  color: var(--text-faint);
}

summary {
  color: var(--text-muted);
  cursor: pointer;
}
</style>
