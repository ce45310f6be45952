<script setup lang="ts">
import { useTemplateRef, watchPostEffect } from 'vue';
import type { Stamp } from '../../../core/tiles';
import { drawTile } from './draw-tile';
import type { TileSheet } from './tile-sheet';

const { source, stamp, size } = defineProps<{
  /** A sheet, or the colour of each value. */
  source: TileSheet | ((name: string) => string);
  stamp: Stamp;
  size: number;
}>();
const canvas = useTemplateRef('canvas');

watchPostEffect(() => {
  const context = canvas.value?.getContext('2d', { willReadFrequently: true });
  if (!context) return;
  context.reset();
  const cell = size / Math.max(stamp.columns, stamp.rows);
  stamp.tiles.forEach((tile, index) => {
    const [column, row] = [index % stamp.columns, Math.floor(index / stamp.columns)];
    const centre = (at: number, count: number): number => size / 2 + (at + 0.5 - count / 2) * cell;
    context.setTransform(cell, 0, 0, cell, centre(column, stamp.columns), centre(row, stamp.rows));
    if (!tile) return;
    if (typeof source !== 'function') return drawTile(context, source, tile);
    context.fillStyle = source(tile.frame);
    context.fillRect(-0.5, -0.5, 1, 1);
  });
});
</script>

<template>
  <canvas ref="canvas" :width="size" :height="size" aria-hidden="true" />
</template>

<style scoped>
canvas {
  display: block;
  flex: none;
  image-rendering: pixelated;
}
</style>
