<script setup lang="ts">
// One tile, large, on which collision shapes are drawn and reshaped. Points snap to its pixels.
import { computed, ref, shallowRef, watch } from 'vue';
import type { Vec2 } from '../../../core/math';
import { polygonFault } from '../../../core/math/polygon';
import type { TileShape } from '../../../core/sheet';
import type { Frame } from '../../shell/assets/frames';
import { useDraft } from './draft';
import { handlesOf, rectBetween, shifted, withHandle } from './shape-edits';
import { capture, pathIn, pointIn, shapePath } from './svg';

export type ShapeTool = 'select' | 'box' | 'ellipse' | 'polygon';

const { frame, shapes } = defineProps<{ frame: Frame; shapes: readonly TileShape[] }>();
const tool = defineModel<ShapeTool>('tool', { required: true });
const active = defineModel<number>('active', { required: true });
const emit = defineEmits<{ change: [shapes: readonly TileShape[], key?: unknown] }>();

const [SIDE, BORDER] = [264, 16];
const draft = useDraft();
const box = computed(() => {
  const scale = SIDE / Math.max(frame.width, frame.height);
  const [width, height] = [frame.width * scale, frame.height * scale];
  return { x: BORDER + (SIDE - width) / 2, y: BORDER + (SIDE - height) / 2, width, height };
});
/** The corners of the polygon that is being drawn. */
const corners = shallowRef<readonly Vec2[]>([]);
const pointer = ref<Vec2>([0, 0]);
let drag: ((to: Vec2) => readonly TileShape[] | undefined) | undefined;
watch([tool, () => frame.name], () => (corners.value = []));

const shape = computed(() => (tool.value === 'select' ? shapes.at(active.value) : undefined));
const handles = computed(() => (shape.value ? handlesOf(shape.value) : []));
/** Dragging one of these adds a corner. */
const middles = computed(() => {
  if (!shape.value || !('points' in shape.value)) return [];
  const { points } = shape.value;
  const all = points.map(([x, y], index): Vec2 => {
    const [nextX, nextY] = points[(index + 1) % points.length];
    return [(x + nextX) / 2, (y + nextY) / 2];
  });
  return shape.value.shape === 'line' ? all.slice(0, -1) : all;
});
const place = ([u, v]: Vec2): { cx: number; cy: number } => ({
  cx: box.value.x + u * box.value.width,
  cy: box.value.y + v * box.value.height,
});

function snapped(event: MouseEvent): Vec2 {
  const [x, y] = pointIn(event);
  const along = (offset: number, side: number, pixels: number): number =>
    Math.min(1, Math.max(0, Math.round((offset / side) * pixels) / pixels));
  return [
    along(x - box.value.x, box.value.width, frame.width),
    along(y - box.value.y, box.value.height, frame.height),
  ];
}

function press(event: PointerEvent): void {
  capture(event);
  const [start, before, kind] = [snapped(event), shapes, tool.value];
  if (kind === 'polygon') {
    if (start.join() === corners.value[0]?.join()) finish();
    else if (start.join() !== corners.value.at(-1)?.join()) corners.value = [...corners.value, start];
  } else if (kind !== 'select') {
    drag = (to) => {
      const rect = rectBetween(start, to);
      return rect && [...before, { shape: kind, rect }];
    };
  } else {
    const { handle, middle, shape: hit } = (event.target as SVGElement).dataset;
    if (hit !== undefined) active.value = Number(hit);
    const index = Number(hit ?? active.value);
    const old = before[index];
    if (handle !== undefined) drag = (to) => before.with(index, withHandle(old, Number(handle), to));
    else if (middle !== undefined && 'points' in old)
      drag = (to) => before.with(index, { ...old, points: old.points.toSpliced(Number(middle) + 1, 0, to) });
    else if (hit !== undefined)
      drag = (to) => before.with(index, shifted(old, [to[0] - start[0], to[1] - start[1]]));
  }
  pointer.value = start;
}

function move(event: PointerEvent): void {
  const to = snapped(event);
  if (to.join() === pointer.value.join()) return;
  pointer.value = to;
  const next = drag?.(to);
  if (next) emit('change', next, drag);
}

function release(): void {
  if (drag && tool.value !== 'select') [active.value, tool.value] = [shapes.length - 1, 'select'];
  drag = undefined;
}

function finish(): void {
  if (corners.value.length < 3) return;
  [active.value, tool.value] = [shapes.length, 'select'];
  emit('change', [...shapes, { shape: 'polygon', points: corners.value }]);
  corners.value = [];
}

function removeCorner(index: number): void {
  const old = shape.value;
  if (old && 'points' in old && old.points.length > (old.shape === 'line' ? 2 : 3))
    emit('change', shapes.with(active.value, { ...old, points: old.points.toSpliced(index, 1) }));
}

function abandon(event: KeyboardEvent): void {
  if (corners.value.length === 0) return;
  event.preventDefault();
  event.stopPropagation();
  corners.value = [];
}
</script>

<template>
  <svg
    class="editor"
    :class="tool"
    role="application"
    aria-label="Collision shapes"
    tabindex="0"
    :width="SIDE + 2 * BORDER"
    :height="SIDE + 2 * BORDER"
    @pointerdown.left="press"
    @pointermove="move"
    @pointerup="release"
    @dblclick="finish"
    @keydown.enter.prevent="finish"
    @keydown.esc="abandon"
    @keydown.delete="shape && emit('change', shapes.toSpliced(active, 1))"
    @contextmenu.prevent
  >
    <rect class="ground" v-bind="box" />
    <svg v-bind="box" :viewBox="`${frame.x} ${frame.y} ${frame.width} ${frame.height}`">
      <image :href="draft.url" :width="draft.size[0]" :height="draft.size[1]" />
    </svg>
    <path
      v-for="(each, index) in shapes"
      :key="index"
      :class="{
        'one-way': each.one_way,
        open: each.shape === 'line',
        unsound: each.shape === 'polygon' && polygonFault(each.points),
      }"
      :d="shapePath(box, each)"
      :data-shape="index"
    />
    <path v-if="corners.length > 0" :d="pathIn(box, [...corners, pointer], false)" />
    <circle v-for="(point, index) in corners" :key="index" v-bind="place(point)" r="4" />
    <circle
      v-for="(point, index) in middles"
      :key="index"
      class="middle"
      v-bind="place(point)"
      r="4"
      :data-middle="index"
    />
    <circle
      v-for="(point, index) in handles"
      :key="index"
      v-bind="place(point)"
      r="5.5"
      :data-handle="index"
      @contextmenu="removeCorner(index)"
    />
  </svg>
</template>

<style scoped>
.editor {
  flex: none;
  align-self: center;
  border-radius: var(--radius);
  outline: none;
  background: var(--bg-app);
  image-rendering: pixelated;
}
.editor:not(.select) {
  cursor: crosshair;
}
.ground {
  fill: var(--checker-dark);
}
path {
  color: var(--gizmo-x);
  fill: currentcolor;
  fill-opacity: 0.35;
  stroke: currentcolor;
  stroke-width: 2;
}
.select path,
.select circle {
  cursor: move;
}
.one-way {
  color: var(--gizmo-z);
}
.open,
.unsound {
  fill-opacity: 0;
}
.unsound {
  color: var(--warning);
  stroke-dasharray: 6 4;
}
circle {
  fill: #fff;
  stroke: #000;
}
.middle {
  opacity: 0.6;
}
</style>
