<script setup lang="ts">
// A caption beside its controls, which carry their own accessible names.
defineProps<{ label: string; error?: string }>();
</script>

<template>
  <div class="ui-field">
    <span class="ui-muted ui-truncate">{{ label }}</span>
    <div class="controls"><slot /></div>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
  </div>
</template>

<style scoped>
.ui-field {
  display: grid;
  grid-template-columns: var(--label-width, 84px) minmax(0, 1fr);
  align-items: center;
  gap: 2px var(--space-2);
  min-height: var(--control-height);
}
.controls {
  display: flex;
  align-items: center;
  gap: var(--space-1);
}
.ui-error {
  grid-column: 2;
}
</style>
