<script setup lang="ts">
import { shortcutKeys } from './shortcuts';

defineProps<{ shortcut: string }>();
</script>

<template>
  <span class="ui-shortcut">
    <kbd v-for="key in shortcutKeys(shortcut)" :key>{{ key }}</kbd>
  </span>
</template>

<style scoped>
.ui-shortcut {
  display: inline-flex;
  flex: none;
  gap: 2px;
}
kbd {
  min-width: 18px;
  padding: 0 var(--space-1);
  border-radius: 4px;
  background: var(--bg-hover);
  color: var(--text-muted);
  font: 500 var(--font-size-small) / 18px var(--font);
  text-align: center;
}
</style>
