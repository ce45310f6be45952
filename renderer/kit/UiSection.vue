<script setup lang="ts">
import { ChevronDown, ChevronRight } from 'lucide-vue-next';
import type { Component } from 'vue';

defineProps<{ title: string; icon?: Component }>();
const open = defineModel<boolean>('open', { default: true });
</script>

<template>
  <div class="ui-section" role="group" :aria-label="title">
    <div class="header">
      <button type="button" class="toggle" :aria-expanded="open" @click="open = !open">
        <component :is="open ? ChevronDown : ChevronRight" :size="12" class="ui-muted" aria-hidden="true" />
        <component :is="icon" v-if="icon" :size="14" class="ui-muted" aria-hidden="true" />
        <span class="ui-truncate">{{ title }}</span>
      </button>
      <slot name="actions" />
    </div>
    <div v-if="open" class="content"><slot /></div>
  </div>
</template>

<style scoped>
.ui-section {
  flex: none;
  border-bottom: 1px solid var(--border);
}
.header {
  display: flex;
  align-items: center;
  gap: 2px;
  height: var(--bar-height);
  padding: 0 var(--space-2) 0 var(--space-1);
}
.toggle {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 6px;
  min-width: 0;
  height: var(--control-height);
  padding-left: var(--space-1);
  border-radius: var(--radius);
  font-weight: 600;
}
.content {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  padding: 0 var(--space-2) var(--space-3) var(--space-3);
}
</style>
