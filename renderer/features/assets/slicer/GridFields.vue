<script setup lang="ts">
import { computed } from 'vue';
import type { Vec2 } from '../../../../core/math';
import type { SheetGrid } from '../../../../core/sheet';
import { UiField, UiNumberInput } from '../../../kit';
import { cellsThatFit } from './draft';

const props = defineProps<{ size: Vec2 }>();
const grid = defineModel<SheetGrid>({ required: true });

const AXES = [
  { axis: 0, count: 'columns', countLabel: 'Columns', side: 'width', direction: 'across' },
  { axis: 1, count: 'rows', countLabel: 'Rows', side: 'height', direction: 'down' },
] as const;
const GAPS = [
  { key: 'margin', label: 'Margin' },
  { key: 'spacing', label: 'Spacing' },
] as const;

const gapOf = (key: 'margin' | 'spacing', axis: 0 | 1): number => grid.value[key]?.[axis] ?? 0;
const cell = computed(() =>
  AXES.map(({ axis, count }) => {
    const cells = grid.value[count];
    return (
      grid.value.cell?.[axis] ??
      Math.floor(
        (props.size[axis] - 2 * gapOf('margin', axis) - (cells - 1) * gapOf('spacing', axis)) / cells,
      )
    );
  }),
);

function change(changes: Partial<SheetGrid>): void {
  grid.value = { ...grid.value, cell: undefined, ...changes, size: props.size };
}

function setCell(axis: 0 | 1, pixels: number): void {
  change({
    [AXES[axis].count]: cellsThatFit(props.size[axis], pixels, gapOf('margin', axis), gapOf('spacing', axis)),
    cell:
      axis === 0
        ? [Math.min(pixels, props.size[0]), cell.value[1]]
        : [cell.value[0], Math.min(pixels, props.size[1])],
  });
}

function setGap(key: 'margin' | 'spacing', axis: 0 | 1, pixels: number): void {
  const pair: Vec2 = axis === 0 ? [pixels, gapOf(key, 1)] : [gapOf(key, 0), pixels];
  change({ [key]: pair.some(Boolean) ? pair : undefined });
}

/** The cell size follows from the count, so it is applied only once it has been typed in full. */
function commitCell(axis: 0 | 1, event: Event): void {
  const pixels = Number((event.target as HTMLInputElement).value);
  if (pixels >= 1 && Number.isInteger(pixels)) setCell(axis, pixels);
}
</script>

<template>
  <UiField label="Columns, rows">
    <UiNumberInput
      v-for="{ axis, count, countLabel } in AXES"
      :key="axis"
      :model-value="grid[count]"
      :label="countLabel"
      integer
      :min="1"
      :max="size[axis]"
      @update:model-value="change({ [count]: $event })"
    />
  </UiField>
  <UiField label="Cell size">
    <UiNumberInput
      v-for="{ axis, side } in AXES"
      :key="axis"
      :model-value="cell[axis]"
      :label="`Cell ${side}`"
      integer
      :min="1"
      @change="commitCell(axis, $event)"
    />
  </UiField>
  <UiField v-for="{ key, label } in GAPS" :key :label>
    <UiNumberInput
      v-for="{ axis, direction } in AXES"
      :key="axis"
      :model-value="gapOf(key, axis)"
      :label="`${label} ${direction}`"
      integer
      :min="0"
      @update:model-value="setGap(key, axis, $event)"
    />
  </UiField>
</template>
