<script setup lang="ts">
// What an author has changed in the output of the selected target, or on the selected built entity.
import { PencilLine, Pin } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { listNotes, listPins } from '../../../core/build/notes';
import { readState } from '../../../core/build/state';
import type { Entity } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { UiBadge, UiSection } from '../../kit';
import NoteList from './NoteList.vue';
import PinList from './PinList.vue';
import { scopesOf } from './rows';

const { entities } = defineProps<{ entities: readonly Entity[] }>();

const { live: world } = useDocument();
const groups = computed(() =>
  scopesOf(world, world.tryGet(entities[0].handle)).map(({ target, only }) => ({
    target: target.id,
    named: !only,
    notes: listNotes(world, target, only),
    pins: listPins(world, target, only),
    suppressed: only ? [] : [...readState(target.editor).suppressed].sort(),
  })),
);
const waiting = computed(() => groups.value.filter(({ notes }) => notes.length > 0));
const count = computed(() => waiting.value.reduce((sum, { notes }) => sum + notes.length, 0));
const open = ref(true);
</script>

<template>
  <template v-for="{ target, named, pins, suppressed } in groups" :key="target">
    <UiSection v-if="pins.length + suppressed.length > 0" title="Pins" :icon="Pin">
      <PinList :target :pins :suppressed :named />
    </UiSection>
  </template>
  <UiSection v-if="count > 0" v-model:open="open" class="tray" title="Hand Edits" :icon="PencilLine">
    <template #actions>
      <UiBadge tone="warning" data-tooltip="They wait for a decision">{{ count }}</UiBadge>
    </template>
    <NoteList v-for="{ target, named, notes } in waiting" :key="target" :target :notes :named />
  </UiSection>
</template>

<style scoped>
/* It stays in view at the foot of the inspector, and so moves no field when the first edit brings it. */
.tray {
  position: sticky;
  bottom: 0;
  z-index: 1;
  display: flex;
  flex-direction: column;
  max-height: min(300px, 34vh);
  margin-top: -1px;
  border-top: 1px solid var(--warning);
  background: linear-gradient(var(--warning-soft), transparent var(--bar-height)), var(--bg-panel);
}
.tray :deep(.header) {
  flex: none;
}
.tray :deep(.content) {
  padding-bottom: var(--space-2);
  overflow-y: auto;
}
</style>
