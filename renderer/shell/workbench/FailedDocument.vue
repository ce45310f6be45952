<script setup lang="ts">
import { FileWarning, FolderOpen, X } from 'lucide-vue-next';
import { computed, shallowRef, watchEffect } from 'vue';
import type { Problem } from '../../../core/base/problem';
import { fileNameOf } from '../../../core/project';
import { attempt, runAction, useProject } from '../app';
import { UiButton } from '../../kit';

const props = defineProps<{ path: string; failure: Problem }>();

const LINES_AROUND = 3;
const COLUMNS_SHOWN = 160;
const LARGEST_EXCERPTED = 8_000_000;

const project = useProject();
const file = computed(() => props.failure.file ?? props.path);
const place = computed(() =>
  [file.value, props.failure.line, props.failure.column].filter((part) => part !== undefined).join(':'),
);
const excerpt = shallowRef<readonly { number: number; text: string }[]>([]);

watchEffect(async (onCleanup) => {
  const { line, column = 1 } = props.failure;
  const request = new AbortController();
  onCleanup(() => request.abort());
  excerpt.value = [];
  if (line === undefined) return;
  const blob = await fetch(project.urlOf(file.value), request)
    .then((response) => (response.ok ? response.blob() : undefined))
    .catch(() => undefined);
  if (!blob || blob.size > LARGEST_EXCERPTED) return;
  const first = Math.max(0, line - 1 - LINES_AROUND);
  const left = column > COLUMNS_SHOWN ? column - 40 : 0;
  const lines = (await blob.text()).split('\n', line + LINES_AROUND).slice(first);
  if (request.signal.aborted) return;
  excerpt.value = lines.map((text, index) => ({
    number: first + index + 1,
    text: text.slice(left, left + COLUMNS_SHOWN),
  }));
});
</script>

<template>
  <div class="failed" role="alert">
    <h2>
      <FileWarning :size="18" color="var(--danger)" aria-hidden="true" /> {{ fileNameOf(path) }} could not be
      opened
    </h2>
    <p class="cause">
      <span class="ui-mono ui-muted">{{ place }}</span> {{ failure.message }}
    </p>
    <div v-if="excerpt.length > 0" class="ui-mono excerpt">
      <div v-for="{ number, text } in excerpt" :key="number" :class="{ culprit: number === failure.line }">
        <span class="number">{{ number }}</span>{{ text }}
      </div>
    </div>
    <p class="ui-muted">
      Kiln will not overwrite this file. Correct it in another editor, and it opens here by itself.
    </p>
    <div class="actions">
      <UiButton :icon="FolderOpen" @click="attempt('shell.reveal', { path })">Show in Folder</UiButton>
      <UiButton :icon="X" @click="runAction('file.close', path)">Close Tab</UiButton>
    </div>
  </div>
</template>

<style scoped>
.failed {
  display: flex;
  flex-direction: column;
  justify-content: safe center;
  gap: var(--space-3);
  max-width: 640px;
  height: 100%;
  margin: auto;
  padding: var(--space-4);
  overflow: auto;
}
h2 {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  font-size: var(--font-size-large);
  font-weight: 600;
}
.cause,
.excerpt {
  overflow-wrap: anywhere;
  user-select: text;
}
.excerpt {
  flex: none;
  padding: var(--space-2) 0;
  overflow: hidden;
  border-radius: var(--radius);
  background: var(--bg-app);
  white-space: pre;
}
.number {
  display: inline-block;
  min-width: 52px;
  padding-right: var(--space-3);
  color: var(--text-faint);
  text-align: right;
}
.culprit {
  background: var(--danger-soft);
}
.actions {
  display: flex;
  gap: var(--space-2);
}
</style>
