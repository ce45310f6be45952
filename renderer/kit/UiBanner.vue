<script setup lang="ts">
import { SEVERITY } from './severity';

const { kind = 'info' } = defineProps<{ kind?: keyof typeof SEVERITY }>();
</script>

<template>
  <div
    class="ui-banner"
    :role="kind === 'error' ? 'alert' : 'status'"
    :style="{ '--tone': SEVERITY[kind].color }"
  >
    <div class="message">
      <component :is="SEVERITY[kind].icon" :size="14" class="icon" aria-hidden="true" />
      <div><slot /></div>
    </div>
    <div v-if="$slots.actions" class="actions"><slot name="actions" /></div>
  </div>
</template>

<style scoped>
.ui-banner {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  align-items: center;
  gap: var(--space-1) var(--space-2);
  padding: 6px var(--space-2);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--tone) 13%, var(--bg-panel));
}
.message {
  display: flex;
  flex: 1 1 200px;
  gap: var(--space-2);
  overflow-wrap: anywhere;
  user-select: text;
}
.icon {
  margin-top: 2px;
  color: var(--tone);
}
.actions {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);
}
</style>
