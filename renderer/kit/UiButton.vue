<script setup lang="ts">
import type { Component } from 'vue';

const { type = 'button' } = defineProps<{
  variant?: 'primary' | 'ghost' | 'danger';
  icon?: Component;
  type?: 'button' | 'submit';
}>();
</script>

<template>
  <button :type class="ui-button" :class="variant">
    <component :is="icon" v-if="icon" :size="14" aria-hidden="true" />
    <slot />
  </button>
</template>

<style scoped>
.ui-button {
  display: inline-flex;
  flex: none;
  align-items: center;
  justify-content: center;
  gap: 6px;
  height: var(--control-height);
  padding: 0 calc(var(--control-height) / 2 - 3px);
  border-radius: var(--radius);
  background: var(--bg-hover);
  box-shadow: inset 0 0 0 1px var(--bg-hover);
  font-weight: 500;
  white-space: nowrap;
}
.ghost {
  background: none;
  box-shadow: none;
  color: var(--text-muted);
}
.ui-button:hover:enabled {
  background: var(--bg-active);
}
.ghost:hover:enabled {
  color: var(--text);
}
.ui-button[aria-pressed='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
.primary {
  background: var(--accent);
  color: var(--on-accent);
  font-weight: 600;
}
.primary:hover:enabled {
  background: var(--accent-hover);
}
.primary:focus-visible {
  outline-offset: 1.5px;
}
.danger {
  background: var(--danger-soft);
  color: var(--danger);
}
.ui-button:disabled {
  opacity: 0.45;
}
</style>
