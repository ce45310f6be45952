<script setup lang="ts">
// Says how many hand edits wait further down the inspector, and leads to them.
import { computed } from 'vue';
import { listNotes } from '../../../core/build/notes';
import type { Target } from '../../../core/build/ownership';
import type { Entity } from '../../../core/world';
import { useDocuments } from '../../shell/app';
import { countOf, UiBadge } from '../../kit';

const { target, only } = defineProps<{ target: Target; only?: Entity }>();

const documents = useDocuments();
const count = computed(() => {
  void documents.version;
  const { world } = documents;
  return world?.has(target.handle) ? listNotes(world, target, only).length : 0;
});

function show(): void {
  document.querySelector('[data-hand-edits]')?.scrollIntoView({ behavior: 'smooth' });
}
</script>

<template>
  <button
    v-if="count > 0"
    type="button"
    data-tooltip="Show the hand edits that wait for a decision"
    @click="show"
  >
    <UiBadge tone="warning">{{ countOf(count, 'edit') }}</UiBadge>
  </button>
</template>

<style scoped>
button {
  flex: none;
  padding: 0;
}
</style>
