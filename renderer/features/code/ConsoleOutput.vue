<script setup lang="ts">
import type { BuildLog } from '../../../core/build/output';
import { navigation } from '../../shell/app';

defineProps<{ lines: readonly BuildLog[] }>();
</script>

<template>
  <div class="console" role="log" aria-label="Console" aria-live="off" tabindex="0">
    <h3 class="ui-muted">Console</h3>
    <div
      v-for="({ level, text, file, line }, index) in lines"
      :key="index"
      class="ui-mono line"
      :class="level"
    >
      <span class="text">{{ text }}</span>
      <button
        v-if="file && line"
        type="button"
        :aria-label="`Go to line ${line}`"
        :data-tooltip="`${file}:${line}`"
        @click="navigation.showCode.emit({ path: file, line })"
      >
        :{{ line }}
      </button>
    </div>
  </div>
</template>

<style scoped>
.console {
  overflow: auto;
  border-left: 1px solid var(--border);
  font-size: var(--font-size-small);
}
h3 {
  padding: var(--space-1) var(--space-2);
  font-size: inherit;
  font-weight: 600;
}
.line {
  display: flex;
  align-items: baseline;
  gap: var(--space-2);
  padding: 1px var(--space-2);
}
.text {
  flex: 1;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
  user-select: text;
}
.warn {
  color: var(--warning);
}
.error {
  color: var(--danger);
}
button {
  color: var(--text-faint);
  cursor: pointer;
}
button:hover {
  color: var(--accent);
}
</style>
