<script setup lang="ts">
// Over the sheet on the Animation page: a click selects a tile, and a drag carries it to the list of steps.
import { shallowRef } from 'vue';
import type { Frame } from '../../shell/assets/frames';
import { addStep } from './animation-edits';
import { useDraft } from './draft';
import { capture, pointIn } from './svg';
import TileImage from './TileImage.vue';

const DRAG_THRESHOLD = 4;
const draft = useDraft();
const carried = shallowRef<{ frame: Frame; x: number; y: number; moved: boolean }>();

function press(event: PointerEvent): void {
  const frame = draft.frameAt(pointIn(event));
  // The sheet beneath takes these, and selects a block.
  if (!frame || event.shiftKey || event.ctrlKey || event.metaKey || draft.chosen.value.length === 0) return;
  event.stopPropagation();
  capture(event);
  carried.value = { frame, x: event.clientX, y: event.clientY, moved: false };
}

function move({ clientX: x, clientY: y }: PointerEvent): void {
  const from = carried.value;
  if (from && (from.moved || Math.hypot(x - from.x, y - from.y) > DRAG_THRESHOLD))
    carried.value = { ...from, x, y, moved: true };
}

function release({ clientX, clientY }: PointerEvent): void {
  if (!carried.value) return;
  const { frame, moved } = carried.value;
  carried.value = undefined;
  const target = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-step]');
  if (!moved) draft.selected.value = [frame.name];
  else if (target) addStep(draft, frame, Number(target.dataset.step));
}
</script>

<template>
  <rect
    :width="draft.size[0]"
    :height="draft.size[1]"
    @pointerdown.left="press"
    @pointermove="move"
    @pointerup="release"
  />
  <Teleport v-if="carried?.moved" to="body">
    <TileImage
      class="carried"
      :name="carried.frame.name"
      :size="40"
      :style="{ left: `${carried.x + 8}px`, top: `${carried.y + 8}px` }"
    />
  </Teleport>
</template>

<style scoped>
rect {
  fill: transparent;
  cursor: grab;
}
.carried {
  position: fixed;
  z-index: var(--layer-tooltip);
  box-shadow: var(--shadow);
  pointer-events: none;
}
</style>
