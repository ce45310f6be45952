<script setup lang="ts">
import type { Component } from 'vue';

const { pressed = undefined } = defineProps<{
  icon: Component;
  /** The accessible name, and the tooltip. */
  label: string;
  shortcut?: string;
  /** Makes it a toggle. */
  pressed?: boolean;
  small?: boolean;
}>();
</script>

<template>
  <button
    type="button"
    class="ui-icon-button"
    :class="{ small }"
    :aria-label="label"
    :aria-pressed="pressed"
    :data-tooltip="label"
    :data-shortcut="shortcut"
  >
    <component :is="icon" :size="small ? 13 : 15" aria-hidden="true" />
  </button>
</template>

<style scoped>
.ui-icon-button {
  display: inline-grid;
  flex: none;
  place-items: center;
  width: var(--control-height);
  height: var(--control-height);
  border-radius: var(--radius);
  color: var(--text-muted);
}
.small {
  --control-height: 20px;
}
.ui-icon-button:hover:enabled,
.ui-icon-button[data-state='open'] {
  background: var(--bg-hover);
  color: var(--text);
}
.ui-icon-button[aria-pressed='true']:enabled {
  background: var(--accent-soft);
  color: var(--accent);
}
.ui-icon-button:disabled {
  opacity: 0.35;
}
</style>
