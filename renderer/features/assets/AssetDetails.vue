<script setup lang="ts">
// The strip under Assets that tells of the selected file.
defineProps<{ label: string }>();
</script>

<template>
  <div class="details" role="group" :aria-label="label">
    <slot name="lead" />
    <div class="text"><slot /></div>
    <slot name="actions" />
  </div>
</template>

<style scoped>
.details {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding: 6px var(--space-2);
  border-top: 1px solid var(--border);
}
.text {
  display: grid;
  flex: 1;
  font-size: var(--font-size-small);
}
</style>
