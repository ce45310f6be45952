<script setup lang="ts">
import { ref, useTemplateRef, watch } from 'vue';
import { pixelsPerUnit } from '../../../core/edit';
import type { Vec2 } from '../../../core/math';
import { newGridArea } from '../../../core/rooms';
import { GRID_CHOICES, newMap, type GridChoice } from '../../../core/tiles';
import { request, showError, useDocuments, useSelection, useViewport } from '../../shell/app';
import SheetChoice from '../../shell/assets/SheetChoice.vue';
import { UiButton, UiDialog, UiField, UiNumberInput, UiSelect } from '../../kit';

const { initial = undefined } = defineProps<{ initial?: string }>();
const emit = defineEmits<{ close: [created?: boolean] }>();

const [documents, viewport] = [useDocuments(), useViewport()];
const choice = useTemplateRef('choice');
const GRIDS = GRID_CHOICES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));
const grid = ref<GridChoice>('square');
const [width, height, side] = [ref(1), ref(1), ref(0)];

// The usual proportions, from which to start.
watch([grid, () => choice.value?.pixels], ([kind, [across, down] = [1, 1] as const]) => {
  const isDiamond = kind === 'isometric' || kind === 'staggered';
  [width.value, height.value] = [across, isDiamond ? Math.min(down, Math.ceil(across / 2)) : down];
});
watch(
  [grid, width, height],
  () => (side.value = Math.round((grid.value === 'flat hexagons' ? width : height).value / 2)),
);

async function create(): Promise<void> {
  const chosen = await choice.value!.prepare();
  if (!chosen) return;
  const unit = pixelsPerUnit(documents.world!.header.metadata);
  const inUnits = ([across, down]: Vec2): Vec2 => [across / unit, down / unit];
  const cell = inUnits([width.value, height.value]);
  const { columns, rows, position } = newGridArea(documents.world!, viewport.centre, cell);
  const art = inUnits(chosen.pixels);
  const id = await request('edit.add', {
    document: documents.activeId!,
    name: 'Tilemap',
    // An isometric map hangs from its top corner.
    position:
      grid.value === 'isometric'
        ? [position[0] + Math.floor((columns + rows) / 4) * cell[0], position[1]]
        : position,
    components: newMap({
      texture: chosen.texture,
      grid: grid.value,
      columns,
      rows,
      cell,
      art,
      side: side.value / unit,
    }),
  });
  useSelection().select([id]);
  emit('close', true);
}
</script>

<template>
  <UiDialog
    title="New Tilemap"
    description="The map grows by itself when you paint past its edge."
    @close="emit('close')"
    @submit="create().catch(showError)"
  >
    <SheetChoice ref="choice" :initial />
    <UiField label="Grid"><UiSelect v-model="grid" label="Grid" :options="GRIDS" /></UiField>
    <UiField v-if="grid !== 'square'" label="Cell pixels">
      <UiNumberInput v-model="width" label="Cell width" :min="1" integer />
      <UiNumberInput v-model="height" label="Cell height" :min="1" integer />
    </UiField>
    <UiField v-if="grid.endsWith('hexagons')" label="Straight sides">
      <UiNumberInput
        v-model="side"
        label="Side length"
        :min="1"
        :max="grid === 'flat hexagons' ? width : height"
        integer
      />
    </UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="choice?.fault !== undefined">Create</UiButton>
    </template>
  </UiDialog>
</template>
