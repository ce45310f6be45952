<script setup lang="ts">
// A sheet with too many frames to list, as it is laid out. A frame is clicked, or dragged out.
import { computed } from 'vue';
import type { FrameRect } from '../../../core/sheet';
import { startAssetDrag, useProject } from '../../shell/app';

const props = defineProps<{ path: string; frame?: string; frames: ReadonlyMap<string, FrameRect> }>();
const emit = defineEmits<{ choose: [frame: string] }>();

const project = useProject();
const outline = computed(() => {
  const [left, top, width, height] =
    props.frames.get(props.frame ?? '')?.map((part) => `${part * 100}%`) ?? [];
  return left && { left, top, width, height };
});

function press({ offsetX, offsetY, currentTarget }: PointerEvent): void {
  const { clientWidth, clientHeight } = currentTarget as Element;
  const [x, y] = [offsetX / clientWidth, offsetY / clientHeight];
  const found = [...props.frames].findLast(
    ([, [left, top, width, height]]) => x >= left && y >= top && x < left + width && y < top + height,
  );
  if (found) emit('choose', found[0]);
}

function drag(event: DragEvent): void {
  startAssetDrag(event, { path: props.path, frame: props.frame });
  const marker = (event.currentTarget as Element).querySelector('.chosen');
  if (marker) event.dataTransfer?.setDragImage(marker, 0, 0);
}
</script>

<template>
  <div class="picker">
    <div
      class="ui-checker sheet"
      role="img"
      aria-label="Frames of the image"
      draggable="true"
      @pointerdown="press"
      @dragstart="drag"
    >
      <img :src="project.urlOf(path)" alt="" />
      <span v-if="outline" class="chosen" :style="outline" />
    </div>
  </div>
</template>

<style scoped>
.picker {
  max-height: 140px;
  overflow: auto;
  border-top: 1px solid var(--border);
}
.sheet {
  position: relative;
  cursor: pointer;
}
img {
  display: block;
  width: 100%;
  image-rendering: pixelated;
  pointer-events: none;
}
.chosen {
  position: absolute;
  box-shadow:
    0 0 0 1px #000,
    inset 0 0 0 2px var(--accent);
  pointer-events: none;
}
</style>
