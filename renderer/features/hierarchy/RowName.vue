<script setup lang="ts">
// The box in which a row is renamed.
import { onBeforeUnmount, onMounted, useTemplateRef } from 'vue';
import { attempt, type EditorDocument } from '../../shell/app';
import { useHierarchy } from './store';

const { document, id, name } = defineProps<{ document: EditorDocument; id: string; name: string }>();
const emit = defineEmits<{ left: [] }>();
const hierarchy = useHierarchy();
const input = useTemplateRef('input');

function finish(keep: boolean): void {
  if (hierarchy.renaming !== id) return;
  const typed = input.value?.value ?? name;
  hierarchy.renaming = undefined;
  if (keep && typed !== name)
    void attempt('edit.rename', { document: document.id, entities: [id], name: typed || undefined });
}

function leaveBy(keep: boolean): void {
  finish(keep);
  emit('left');
}

onMounted(() => {
  // Set once and not bound, so that drawing the row again leaves the typing alone.
  input.value!.value = name;
  input.value!.focus({ preventScroll: true });
  input.value!.select();
});
// A row that scrolls out of view takes the box along, and it is gone by the time it loses the focus.
onBeforeUnmount(() => {
  if (hierarchy.renaming === id) leaveBy(document.world.find(id) !== undefined);
});
</script>

<template>
  <input
    ref="input"
    class="ui-input"
    aria-label="New name"
    spellcheck="false"
    @pointerdown.stop
    @dblclick.stop
    @contextmenu.stop
    @blur="finish(true)"
    @keydown.enter.stop.prevent="leaveBy(true)"
    @keydown.esc.stop.prevent="leaveBy(false)"
  />
</template>

<style scoped>
input {
  height: 20px;
}
</style>
