<script setup lang="ts">
import { Circle, MousePointer2, Pentagon, Square, Trash2 } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import { jsonEqual } from '../../../core/json/value';
import type { TileShape } from '../../../core/sheet';
import { UiCheckbox, UiIconButton, UiSegmented } from '../../kit';
import { useDraft } from './draft';
import { PRESETS } from './shape-edits';
import ShapeEditor, { type ShapeTool } from './ShapeEditor.vue';
import { shapePath } from './svg';

const TOOLS = [
  { value: 'select', label: 'Move and reshape', icon: MousePointer2 },
  { value: 'box', label: 'Draw a box', icon: Square },
  { value: 'ellipse', label: 'Draw an ellipse', icon: Circle },
  { value: 'polygon', label: 'Draw a polygon', icon: Pentagon },
] as const;
const HINTS: Record<ShapeTool, string> = {
  select: 'Drag a shape or its corners. A right click removes a corner.',
  box: 'Drag on the tile to add a box.',
  ellipse: 'Drag on the tile to add an ellipse.',
  polygon: 'Click each corner, and last the first one again.',
};
const ICON = { x: 2, y: 2, width: 20, height: 20 };

const draft = useDraft();
const tool = ref<ShapeTool>('select');
const active = ref(0);
const shapes = computed(() => draft.tiles.value[0].collision);
const differ = computed(() => draft.tiles.value.some(({ collision }) => !jsonEqual(collision, shapes.value)));
/** On tiles that differ, One way sets all their shapes. Otherwise it sets the active one. */
const concerned = computed(() =>
  differ.value
    ? draft.tiles.value.flatMap(({ collision }) => collision)
    : shapes.value.slice(active.value, active.value + 1),
);
watch(shapes, ({ length }) => (active.value = Math.max(0, Math.min(active.value, length - 1))));

function change(collision: readonly TileShape[], key?: unknown): void {
  draft.changeTiles(() => ({ collision }), key);
}

function setOneWay(on: boolean): void {
  const all = differ.value;
  draft.changeTiles(({ collision }) => ({
    collision: collision.map((shape, index) =>
      all || index === active.value ? { ...shape, one_way: on || undefined } : shape,
    ),
  }));
}
</script>

<template>
  <div class="presets" role="group" aria-label="Common shapes">
    <button
      v-for="preset in PRESETS"
      :key="preset.label"
      type="button"
      :aria-label="preset.label"
      :data-tooltip="preset.label"
      :aria-pressed="!differ && jsonEqual(preset.shapes, shapes)"
      @click="change(preset.shapes)"
    >
      <svg width="24" height="24" aria-hidden="true">
        <rect v-bind="ICON" />
        <path
          v-for="(shape, index) in preset.shapes"
          :key="index"
          :class="{ 'one-way': shape.one_way }"
          :d="shapePath(ICON, shape)"
        />
      </svg>
    </button>
  </div>
  <div class="line">
    <UiSegmented v-model="tool" label="Shape tool" :options="TOOLS" />
    <span class="ui-spacer" />
    <UiCheckbox
      label="One way"
      data-tooltip="Stops only what comes from above"
      :disabled="concerned.length === 0"
      :model-value="concerned.length > 0 && concerned.every((shape) => shape.one_way)"
      @update:model-value="setOneWay"
    />
    <UiIconButton
      :icon="Trash2"
      label="Remove shape"
      :disabled="shapes.length === 0"
      @click="change(shapes.toSpliced(active, 1))"
    />
  </div>
  <ShapeEditor
    v-model:tool="tool"
    v-model:active="active"
    :frame="draft.chosen.value[0]"
    :shapes
    @change="change"
  />
  <p class="ui-muted">{{ HINTS[tool] }}</p>
  <p v-if="differ" class="ui-muted">
    These tiles have different shapes. A change gives them all the one shown.
  </p>
</template>

<style scoped>
.presets {
  display: grid;
  grid-template-columns: repeat(7, 1fr);
  gap: var(--space-1);
}
.presets button {
  display: grid;
  place-items: center;
  height: 34px;
  border-radius: var(--radius);
  background: var(--bg-input);
}
.presets button:hover {
  background: var(--bg-hover);
}
.presets [aria-pressed='true'] {
  box-shadow: inset 0 0 0 2px var(--accent);
}
rect {
  fill: none;
  stroke: var(--border-strong);
}
path {
  fill: var(--text-muted);
}
.one-way {
  fill: var(--gizmo-z);
}
</style>
