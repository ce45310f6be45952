<script setup lang="ts">
// The image with its frames. A click selects; a drag selects too, or draws a frame when `drawing`.
import { computed, shallowRef } from 'vue';
import type { Vec2 } from '../../../core/math';
import { overlaps, type Frame, type Rect } from './frames';

const props = defineProps<{
  url: string;
  size: Vec2;
  zoom: number;
  frames: readonly Frame[];
  drawing: boolean;
  /** Faint outlines and no names, to leave room for the marks in its slot. */
  quiet?: boolean;
}>();
const selected = defineModel<readonly string[]>('selected', { required: true });
const emit = defineEmits<{ draw: [rect: Rect] }>();

const DRAG_THRESHOLD = 4;
const MOST_LABELS = 500;
const band = shallowRef<Rect>();
let start: { pixel: Vec2; screen: Vec2 } | undefined;

const outline = (rects: readonly Rect[]): string =>
  rects.map(({ x, y, width, height }) => `M${x} ${y}h${width}v${height}h${-width}z`).join('');
const allOutlines = computed(() => outline(props.frames));
const selectedOutlines = computed(() => {
  const names = new Set(selected.value);
  return outline(props.frames.filter((frame) => names.has(frame.name)));
});

/** The frames that have been given a name, where there is room on screen to write it. */
const labelled = computed(() =>
  props.frames
    .filter(({ name, width }) => !props.quiet && width * props.zoom >= 40 && !/^\d+$/.test(name))
    .slice(0, MOST_LABELS),
);

function pixelAt(event: PointerEvent): Vec2 {
  const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
  const along = (offset: number, side: number): number =>
    Math.max(0, Math.min(side - 1, Math.floor(offset / props.zoom)));
  return [along(event.clientX - left, props.size[0]), along(event.clientY - top, props.size[1])];
}

function between([x0, y0]: Vec2, [x1, y1]: Vec2): Rect {
  return {
    x: Math.min(x0, x1),
    y: Math.min(y0, y1),
    width: Math.abs(x1 - x0) + 1,
    height: Math.abs(y1 - y0) + 1,
  };
}

function press(event: PointerEvent): void {
  (event.currentTarget as Element).setPointerCapture(event.pointerId);
  start = { pixel: pixelAt(event), screen: [event.clientX, event.clientY] };
}

function drag(event: PointerEvent): void {
  if (!start) return;
  const distance = Math.hypot(event.clientX - start.screen[0], event.clientY - start.screen[1]);
  if (band.value || distance > DRAG_THRESHOLD) band.value = between(start.pixel, pixelAt(event));
}

function release(event: PointerEvent): void {
  if (!start) return;
  const dragged = band.value;
  const area = dragged ?? between(start.pixel, start.pixel);
  start = band.value = undefined;
  if (dragged && props.drawing) return emit('draw', dragged);
  const touched = props.frames.filter((frame) => overlaps(frame, area)).map((frame) => frame.name);
  const names = dragged ? touched : touched.slice(-1);
  if (!event.shiftKey && !event.ctrlKey && !event.metaKey) selected.value = names;
  else if (!dragged && selected.value.includes(names[0]))
    selected.value = selected.value.filter((name) => name !== names[0]);
  else selected.value = [...new Set([...selected.value, ...names])];
}

function step(by: number, event: KeyboardEvent): void {
  const last = props.frames.findIndex((frame) => frame.name === selected.value.at(-1));
  const next = props.frames[last < 0 ? 0 : last + by]?.name;
  if (next !== undefined)
    selected.value = event.shiftKey ? [...selected.value.filter((name) => name !== next), next] : [next];
}

const perRow = computed(() => props.frames.filter((frame) => frame.y === props.frames[0].y).length);
</script>

<template>
  <svg
    class="ui-checker canvas"
    :class="{ drawing, quiet }"
    role="application"
    aria-label="Frames"
    aria-description="The arrow keys choose a frame. With Shift they add to the selection."
    tabindex="0"
    :viewBox="`0 0 ${size[0]} ${size[1]}`"
    :width="size[0] * zoom"
    :height="size[1] * zoom"
    @pointerdown.left="press"
    @pointermove="drag"
    @pointerup="release"
    @keydown.left.prevent="step(-1, $event)"
    @keydown.right.prevent="step(1, $event)"
    @keydown.up.prevent="step(-perRow, $event)"
    @keydown.down.prevent="step(perRow, $event)"
  >
    <image :href="url" :width="size[0]" :height="size[1]" />
    <path class="frames" :d="allOutlines" />
    <slot />
    <path class="halo" :d="selectedOutlines" />
    <path class="selected" :d="selectedOutlines" />
    <svg
      v-for="{ name, x, y, width, height } in labelled"
      :key="name"
      :x
      :y
      :width
      :height
      :viewBox="`0 0 ${width * zoom} ${height * zoom}`"
      aria-hidden="true"
    >
      <text x="4" y="13">{{ name }}</text>
    </svg>
    <path v-if="band" class="selected" :d="outline([band])" stroke-dasharray="4 3" />
  </svg>
</template>

<style scoped>
.canvas {
  flex: none;
  margin: auto;
  overflow: visible;
  outline: none;
  image-rendering: pixelated;
}
.canvas:focus-visible {
  outline: 1px solid var(--accent);
  outline-offset: 4px;
}
.drawing {
  cursor: crosshair;
}
path {
  vector-effect: non-scaling-stroke;
  shape-rendering: crispEdges;
}
text {
  fill: var(--text);
  stroke: var(--bg-app);
  stroke-width: 3;
  stroke-linejoin: round;
  font-size: var(--font-size-small);
  paint-order: stroke;
}
.frames {
  fill: none;
  stroke: var(--info);
}
.quiet .frames {
  stroke: #0006;
}
.halo {
  fill: none;
  stroke: #000c;
  stroke-width: 5;
  pointer-events: none;
}
.selected {
  pointer-events: none;
  fill: var(--accent-soft);
  stroke: var(--accent);
  stroke-width: 2;
}
</style>
