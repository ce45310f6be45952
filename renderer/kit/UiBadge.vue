<script setup lang="ts">
defineProps<{ tone?: 'accent' | 'info' | 'success' | 'warning' | 'danger' | 'prefab' | 'built' }>();
</script>

<template>
  <span class="ui-badge" :style="{ color: `var(--${tone ?? 'text-muted'})` }"><slot /></span>
</template>

<style scoped>
.ui-badge {
  display: inline-flex;
  flex: none;
  align-items: center;
  gap: 3px;
  height: 16px;
  padding: 0 6px;
  border-radius: 8px;
  background: color-mix(in srgb, currentColor 15%, transparent);
  font-size: 10px;
  font-weight: 600;
  white-space: nowrap;
}
</style>
