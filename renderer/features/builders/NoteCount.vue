<script setup lang="ts">
// Says how many hand edits wait further down the inspector, and leads to them.
import { computed } from 'vue';
import { listNotes } from '../../../core/build/notes';
import type { Target } from '../../../core/build/ownership';
import type { Entity } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { countOf, UiBadge } from '../../kit';

const { target, only } = defineProps<{ target: Target; only?: Entity }>();

const { live } = useDocument();
const count = computed(() => (live.has(target.handle) ? listNotes(live, target, only).length : 0));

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
