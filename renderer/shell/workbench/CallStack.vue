<script setup lang="ts">
// The calls that led to an error in a script. Each leads to its line, bar those inside packages.
import type { StackLine } from '../../../core/base/problem';
import { fileNameOf, isPackagePath } from '../../../core/project';
import { navigation } from '../app';

defineProps<{ stack: readonly StackLine[] }>();
</script>

<template>
  <ol class="ui-mono stack" aria-label="Call stack">
    <li v-for="({ name, file, line, column }, index) in stack" :key="index">
      <button
        type="button"
        :disabled="isPackagePath(file)"
        :data-tooltip="`${file}:${line}:${column}`"
        @click="navigation.showCode.emit({ path: file, line, column })"
      >
        <span v-if="name" class="ui-truncate">{{ name }}</span>
        <span class="place">{{ fileNameOf(file) }}:{{ line }}</span>
      </button>
    </li>
  </ol>
</template>

<style scoped>
.stack {
  margin: 0;
  padding: 0;
  list-style: none;
  font-size: var(--font-size-small);
}
button {
  display: flex;
  gap: var(--space-2);
  max-width: 100%;
  color: var(--text-muted);
}
button:enabled {
  cursor: pointer;
}
.place {
  flex: none;
}
button:enabled .place {
  color: var(--accent);
}
button:enabled:hover .place {
  text-decoration: underline;
}
</style>
