<script setup lang="ts">
// A native slider whose whole drag, or whole key press, is one undo step.
import type { FieldEdit } from './field-edit';
import { followPointer } from './pointer-drag';

const { edit } = defineProps<{
  label: string;
  value: number;
  min: number;
  max: number;
  step: number;
  edit: FieldEdit;
}>();
const emit = defineEmits<{ slide: [value: number] }>();
let cancelled = false;

function press(event: PointerEvent): void {
  cancelled = false;
  followPointer(event, { move: () => undefined, end: (escaped) => edit.endDrag((cancelled = escaped)) });
}
</script>

<template>
  <input
    type="range"
    :aria-label="label"
    :min
    :max
    :step
    :value
    @pointerdown="press"
    @keydown="cancelled &&= $event.key === 'Escape'"
    @keyup="edit.endDrag()"
    @blur="edit.endDrag()"
    @input="cancelled || emit('slide', ($event.target as HTMLInputElement).valueAsNumber)"
  />
</template>

<style scoped>
input {
  flex: 1.6;
  min-width: 0;
  height: 14px;
  margin: 0;
  border-radius: 7px;
  appearance: none;
  background: none;
}
input::-webkit-slider-runnable-track {
  height: var(--track-height, 3px);
  border-radius: 6px;
  background: var(--track, var(--border-strong));
}
input::-webkit-slider-thumb {
  width: 12px;
  height: 12px;
  margin-top: calc(var(--track-height, 3px) / 2 - 6px);
  border: 2px solid var(--bg-panel);
  border-radius: 50%;
  appearance: none;
  background: var(--text);
}
</style>
