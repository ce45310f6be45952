<script setup lang="ts">
// Free or on a grid. `brief` leaves out the size of a cell.
import { computed } from 'vue';
import { float } from '../../../core/json/number';
import type { Vec2 } from '../../../core/math';
import { DEFAULT_BOUNDS, rectSize, ROOM_GRID } from '../../../core/rooms';
import { UiField, UiNumberInput, UiSegmented } from '../../kit';
import { attempt } from '../../shell/app';
import { useRooms } from './store';

defineProps<{ brief?: boolean }>();
const store = useRooms();
const LAYOUTS = [
  { value: 'free', label: 'Free' },
  { value: 'grid', label: 'Grid' },
];

function setGrid(cell: Vec2 | undefined): void {
  const value = cell?.map((side) => float(side));
  void attempt('edit.setSceneSetting', { document: store.map!.id, path: [ROOM_GRID], value });
}

/** A first cell is as wide as the narrowest room, and as tall as the lowest. */
function firstCell(): Vec2 {
  const sizes =
    store.rooms.length > 0 ? store.rooms.map(({ area }) => rectSize(area)) : [rectSize(DEFAULT_BOUNDS)];
  return [Math.min(...sizes.map(([width]) => width)), Math.min(...sizes.map(([, height]) => height))];
}

const layout = computed({
  get: () => (store.grid ? 'grid' : 'free'),
  set: (value: string) => setGrid(value === 'grid' ? firstCell() : undefined),
});
</script>

<template>
  <UiSegmented v-if="brief" v-model="layout" label="Placement" :options="LAYOUTS" />
  <template v-else>
    <UiField label="Placement"
      ><UiSegmented v-model="layout" label="Room placement" :options="LAYOUTS"
    /></UiField>
    <UiField v-if="store.grid" label="Cell">
      <UiNumberInput
        :model-value="store.grid[0]"
        label="Cell width"
        :min="0.01"
        @update:model-value="setGrid([$event, store.grid[1]])"
      />
      <UiNumberInput
        :model-value="store.grid[1]"
        label="Cell height"
        :min="0.01"
        @update:model-value="setGrid([store.grid[0], $event])"
      />
    </UiField>
  </template>
</template>
