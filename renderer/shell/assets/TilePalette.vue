<script setup lang="ts">
// The sheet as it is laid out in its image. Drag, or use the arrow keys with Shift, to choose a block of tiles.
import { computed, shallowRef, useTemplateRef, watchPostEffect } from 'vue';
import type { FrameRect } from '../../../core/sheet';
import { blockBetween } from '../../../core/grid';
import { makeStamp, type Cell, type Stamp } from '../../../core/tiles';
import { themeColor } from '../../kit';
import type { TileSheet } from './tile-sheet';

const {
  source,
  scale,
  chosen,
  solid = [],
} = defineProps<{
  source: TileSheet;
  scale: number;
  chosen: ReadonlySet<string>;
  solid?: readonly string[];
}>();
const emit = defineEmits<{ choose: [stamp: Stamp] }>();

const MAX_CANVAS_SIDE = 8192;
const ARROWS = new Map<string, Cell>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

const canvas = useTemplateRef('canvas');
const names = computed(() => [...source.frames.keys()]);
// Frames outside the grid count as further rows, so that the keyboard reaches them too.
const columns = computed(() => source.sheet.grid?.columns ?? 1);
const size = computed(() => {
  const { width, height } = source.image;
  const fitted = Math.min(scale, MAX_CANVAS_SIDE / Math.max(width, height));
  return { width: Math.round(width * fitted), height: Math.round(height * fitted) };
});
const anchor = shallowRef<Cell>([0, 0]);
const reach = shallowRef<Cell>([0, 0]);
const hovered = shallowRef<string>();
const block = shallowRef<ReadonlySet<string>>();

function nameAt([column, row]: Cell): string | undefined {
  return column >= 0 && column < columns.value ? names.value[row * columns.value + column] : undefined;
}

function cellUnder({ offsetX, offsetY }: PointerEvent): Cell | undefined {
  const [x, y] = [offsetX / size.value.width, offsetY / size.value.height];
  const index = [...source.frames.values()].findLastIndex(
    ([left, top, width, height]) => x >= left && y >= top && x < left + width && y < top + height,
  );
  return index < 0 ? undefined : [index % columns.value, Math.floor(index / columns.value)];
}

function stampOfBlock(): Stamp {
  const { column, row, columns: width, rows } = blockBetween(anchor.value, reach.value);
  return makeStamp(width, rows, ([right, down]) => {
    const frame = nameAt([column + right, row + down]);
    return frame === undefined ? null : { frame, flips: 0 };
  });
}

function point(event: PointerEvent): void {
  const cell = cellUnder(event);
  hovered.value = cell && nameAt(cell);
  const pressing = event.type === 'pointerdown' && event.button === 0;
  if (!cell || !(pressing || block.value)) return;
  if (pressing) canvas.value?.setPointerCapture(event.pointerId);
  if (pressing && !event.shiftKey) anchor.value = cell;
  reach.value = cell;
  block.value = new Set(stampOfBlock().tiles.flatMap((tile) => tile?.frame ?? []));
}

function release(): void {
  if (block.value) emit('choose', stampOfBlock());
  block.value = undefined;
}

function key(event: KeyboardEvent): void {
  const step = ARROWS.get(event.key);
  if (!step && event.key !== 'Enter') return;
  event.preventDefault();
  if (!step) return release();
  const cell: Cell = [reach.value[0] + step[0], reach.value[1] + step[1]];
  if (nameAt(cell) !== undefined) reach.value = cell;
  if (!event.shiftKey) anchor.value = reach.value;
  block.value = new Set(stampOfBlock().tiles.flatMap((tile) => tile?.frame ?? []));
}

watchPostEffect(() => {
  const context = canvas.value?.getContext('2d', { willReadFrequently: true });
  if (!context) return;
  const { width, height } = size.value;
  const onCanvas = (rect: FrameRect): FrameRect => [
    rect[0] * width,
    rect[1] * height,
    rect[2] * width,
    rect[3] * height,
  ];
  const outlines = (frames: Iterable<string>, inset: number): Path2D => {
    const path = new Path2D();
    for (const frame of frames) {
      const [x, y, w, h] = onCanvas(source.frames.get(frame) ?? [-1, -1, 0, 0]);
      path.rect(x + inset, y + inset, w - 2 * inset, h - 2 * inset);
    }
    return path;
  };
  context.reset();
  context.imageSmoothingEnabled = scale < 1;
  context.drawImage(source.image, 0, 0, width, height);
  context.strokeStyle = '#0004';
  context.stroke(outlines(names.value, 0.5));
  for (const frame of solid) {
    const [x, y] = onCanvas(source.frames.get(frame) ?? [-1, -1, 0, 0]);
    Object.assign(context, { fillStyle: '#000' }).fillRect(x + 2, y + 2, 8, 8);
    Object.assign(context, { fillStyle: themeColor('--gizmo-y') }).fillRect(x + 3, y + 3, 6, 6);
  }
  // A side that two chosen tiles share is left out, so that a block's art stays readable.
  const sides = new Map<string, number[]>();
  for (const frame of block.value ?? chosen) {
    const [x, y, w, h] = onCanvas(source.frames.get(frame) ?? [-1, -1, 0, 0]);
    for (const side of [
      [x, y, x + w, y],
      [x, y + h, x + w, y + h],
      [x, y, x, y + h],
      [x + w, y, x + w, y + h],
    ]) {
      const ends = side.map((at) => Math.round(at + 1e-3));
      if (!sides.delete(ends.join())) sides.set(ends.join(), ends);
    }
  }
  const selection = new Path2D(
    [...sides.values()].map(([x, y, toX, toY]) => `M${x} ${y}L${toX} ${toY}`).join(''),
  );
  Object.assign(context, { strokeStyle: '#000a', lineWidth: 4, lineCap: 'square' }).stroke(selection);
  Object.assign(context, { strokeStyle: themeColor('--gizmo-accent'), lineWidth: 2 }).stroke(selection);
});
</script>

<template>
  <canvas
    ref="canvas"
    class="ui-checker"
    role="application"
    aria-label="Tile palette"
    aria-description="Arrow keys move, Shift widens the block, Enter chooses it."
    tabindex="0"
    :width="size.width"
    :height="size.height"
    :title="hovered"
    @pointerdown="point"
    @pointermove="point"
    @pointerup="release"
    @keydown="key"
    @blur="block = undefined"
  />
</template>

<style scoped>
canvas {
  display: block;
  flex: none;
  image-rendering: pixelated;
  cursor: pointer;
}
</style>
