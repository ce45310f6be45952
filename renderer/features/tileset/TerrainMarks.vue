<script setup lang="ts">
// Over the sheet: the terrains of each tile, and the brush that paints them.
import { computed, shallowRef } from 'vue';
import type { Vec2 } from '../../../core/math';
import { TERRAIN_LAYOUTS, type TerrainSet } from '../../../core/sheet';
import { useDraft } from './draft';
import { capture, pathIn, pointIn } from './svg';
import { framesUnder, placeAt, regionsOf, showsCentres, withLayout, withPlace } from './terrain-edits';

const { set } = defineProps<{ set: TerrainSet }>();
const draft = useDraft();
const hover = shallowRef<{ point: Vec2; whole: boolean }>();
let stroke: { terrain: number; last: Vec2 } | undefined;

function marksOf(shown: TerrainSet): { color: string; path: string }[] {
  const regions = [...regionsOf(set, showsCentres(set))];
  return shown.terrains.map(({ color }, index) => {
    const paths = shown.tiles.flatMap(({ frame, pattern }) => {
      const box = draft.byName.value.get(frame);
      return box
        ? regions.filter(([place]) => pattern[place] === index + 1).map(([, points]) => pathIn(box, points))
        : [];
    });
    return { color, path: paths.join('') };
  });
}

/** The set after a press at a point of the image. */
function pressed(before: TerrainSet, point: Vec2, terrain: number, whole: boolean): TerrainSet {
  const frame = draft.frameAt(point);
  const { layout, ground } = draft.brush.value;
  if (!frame) return before;
  if (layout && terrain > 0)
    return withLayout(
      before,
      framesUnder(TERRAIN_LAYOUTS[layout], frame, draft.frames.value),
      terrain,
      ground,
    );
  const place = placeAt(set, [(point[0] - frame.x) / frame.width, (point[1] - frame.y) / frame.height]);
  return whole || place !== undefined
    ? withPlace(before, frame.name, whole ? undefined : place, terrain)
    : before;
}

const marks = computed(() => marksOf(set));
const ghost = computed(() => {
  if (!hover.value) return [];
  const { point, whole } = hover.value;
  const { terrain } = draft.brush.value;
  const shown = pressed({ ...set, tiles: [] }, point, terrain || 1, whole);
  return marksOf(shown).map((mark) => (terrain > 0 ? mark : { ...mark, color: 'var(--danger)' }));
});

function press(event: PointerEvent): void {
  if (event.button === 1) return;
  event.stopPropagation();
  capture(event);
  stroke = { terrain: event.button === 2 ? 0 : draft.brush.value.terrain, last: pointIn(event) };
  move(event);
  if (draft.brush.value.layout && stroke.terrain > 0) stroke = undefined;
}

function move(event: PointerEvent): void {
  const [x, y] = pointIn(event);
  hover.value = { point: [x, y], whole: event.shiftKey };
  if (!stroke) return;
  const [fromX, fromY] = stroke.last;
  const steps = Math.max(1, Math.ceil(Math.hypot(x - fromX, y - fromY)));
  const before = draft.set.value!;
  let next = before;
  for (let step = 1; step <= steps; step++)
    next = pressed(
      next,
      [fromX + ((x - fromX) * step) / steps, fromY + ((y - fromY) * step) / steps],
      stroke.terrain,
      event.shiftKey,
    );
  stroke.last = [x, y];
  if (next !== before) draft.changeSet(next, stroke);
}
</script>

<template>
  <g>
    <path v-for="({ color, path }, index) in marks" :key="index" class="mark" :d="path" :style="{ color }" />
    <path
      v-for="({ color, path }, index) in ghost"
      :key="index"
      class="mark ghost"
      :d="path"
      :style="{ color }"
    />
    <rect
      :width="draft.size[0]"
      :height="draft.size[1]"
      @pointerdown="press"
      @pointermove="move"
      @pointerup="stroke = undefined"
      @pointerleave="hover = undefined"
      @contextmenu.prevent
    />
  </g>
</template>

<style scoped>
.mark {
  fill: currentcolor;
  fill-opacity: 0.4;
  stroke: currentcolor;
  vector-effect: non-scaling-stroke;
}
.ghost {
  fill-opacity: 0.65;
  stroke: var(--text);
}
rect {
  fill: transparent;
  cursor: crosshair;
}
</style>
