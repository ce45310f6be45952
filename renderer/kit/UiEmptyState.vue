<script setup lang="ts">
import type { Component } from 'vue';

defineProps<{ icon?: Component; title: string; /** What to do next. */ hint?: string }>();
</script>

<template>
  <div class="ui-empty-state">
    <component :is="icon" v-if="icon" :size="22" class="icon" aria-hidden="true" />
    <p class="title">{{ title }}</p>
    <p v-if="hint" class="hint">{{ hint }}</p>
    <div v-if="$slots.default" class="actions"><slot /></div>
  </div>
</template>

<style scoped>
.ui-empty-state {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: safe center;
  gap: var(--space-1);
  height: 100%;
  padding: var(--space-3);
  overflow: auto;
  text-align: center;
}
.icon {
  margin-bottom: var(--space-1);
  color: var(--text-faint);
}
.title {
  font-weight: 550;
}
.hint {
  max-width: 320px;
  text-wrap: balance;
  color: var(--text-muted);
}
.actions {
  display: flex;
  flex-wrap: wrap;
  justify-content: center;
  gap: var(--space-2);
  margin-top: var(--space-2);
}
</style>
