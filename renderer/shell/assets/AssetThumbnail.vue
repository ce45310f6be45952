<script setup lang="ts">
import { ImageOff } from 'lucide-vue-next';
import { computed, ref, useTemplateRef, watch } from 'vue';
import { WHOLE_IMAGE, type FrameRect } from '../../../core/sheet';
import { useProject } from '../app';
import { imageIsCached, loadImage, SETTLE_MS } from './previews';

const { path, size, rect = WHOLE_IMAGE } = defineProps<{ path: string; size: number; rect?: FrameRect }>();

const project = useProject();
const canvas = useTemplateRef('canvas');
const broken = ref(false);
const url = computed(() => project.urlOf(path));
const side = computed(() => Math.round(size * devicePixelRatio));

function draw(context: CanvasRenderingContext2D, image: ImageBitmap): void {
  const [width, height] = [rect[2] * image.width, rect[3] * image.height];
  const fit = side.value / Math.max(width, height);
  const scale = fit >= 1 ? Math.floor(fit) : fit;
  const centred = (length: number): number => Math.round((side.value - length * scale) / 2);
  context.imageSmoothingEnabled = scale < 1;
  context.imageSmoothingQuality = 'high';
  context.drawImage(
    image,
    rect[0] * image.width,
    rect[1] * image.height,
    width,
    height,
    centred(width),
    centred(height),
    width * scale,
    height * scale,
  );
}

watch(
  [url, () => rect, canvas],
  async (_now, _before, onCleanup) => {
    // A canvas this small is quicker without the GPU.
    const context = canvas.value?.getContext('2d', { willReadFrequently: true });
    if (!context) return;
    let current = true;
    onCleanup(() => (current = false));
    context.clearRect(0, 0, side.value, side.value);
    if (!imageIsCached(path)) await new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
    const image = current ? await loadImage(path).catch(() => undefined) : undefined;
    if (!current) return;
    broken.value = image === undefined;
    if (image) draw(context, image);
  },
  { flush: 'post' },
);
</script>

<template>
  <span class="thumbnail" :style="{ width: `${size}px`, height: `${size}px` }" aria-hidden="true">
    <canvas v-show="!broken" ref="canvas" :width="side" :height="side" />
    <ImageOff v-if="broken" :size="15" color="var(--danger)" />
  </span>
</template>

<style scoped>
.thumbnail {
  display: grid;
  flex: none;
  place-items: center;
  overflow: hidden;
  border-radius: 3px;
}
canvas {
  width: 100%;
  height: 100%;
}
</style>
