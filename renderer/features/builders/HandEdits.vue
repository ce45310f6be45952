<script setup lang="ts">
// What an author has changed in the output of the selected target, or on the selected built entity.
import { PencilLine, Pin } from 'lucide-vue-next';
import { computed } from 'vue';
import { listNotes, listPins } from '../../../core/build/notes';
import { isTarget, type Target } from '../../../core/build/ownership';
import { readState } from '../../../core/build/state';
import type { Entity } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { UiSection } from '../../kit';
import { originOf } from './commands';
import NoteList from './NoteList.vue';
import PinList from './PinList.vue';

const { entities } = defineProps<{ entities: readonly Entity[] }>();

const { live: world } = useDocument();
/** A nested target is both, and so has two groups. */
const groups = computed(() => {
  const entity = world.tryGet(entities[0].handle);
  if (!entity) return [];
  const group = (target: Target, only?: Entity) => ({
    target: target.id,
    named: !only,
    notes: listNotes(world, target, only),
    pins: listPins(world, target, only),
    suppressed: only ? [] : [...readState(target.editor).suppressed].sort(),
  });
  const origin = originOf(entity, world);
  return [
    ...(origin ? [group(origin.target, origin.built)] : []),
    ...(isTarget(entity) ? [group(entity)] : []),
  ];
});
</script>

<template>
  <template v-for="{ target, named, notes, pins, suppressed } in groups" :key="target">
    <UiSection v-if="notes.length > 0" title="Hand Edits" data-hand-edits :icon="PencilLine">
      <NoteList :target :notes :named />
    </UiSection>
    <UiSection v-if="pins.length + suppressed.length > 0" title="Pins" :icon="Pin">
      <PinList :target :pins :suppressed :named />
    </UiSection>
  </template>
</template>
