<script setup lang="ts">
import type { VectorField } from '../../../core/components';
import { stableList } from '../../kit';
import type { FieldEdit } from './field-edit';
import NumberBox from './NumberBox.vue';
import { childValues, type Values } from './values';

const { field, values } = defineProps<{
  field: VectorField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const axis = (index: number): string => field.axes?.[index] ?? 'XYZW'[index];
/** Each box keeps its props while its own number stays, and so is not drawn again. */
const boxes = [0, 1, 2, 3].map((index) => ({
  inside: [index],
  values: stableList(() => childValues(values, index)),
}));
</script>

<template>
  <div class="vector" :style="`--columns: ${field.size === 4 ? 2 : field.size}`">
    <NumberBox
      v-for="n in field.size"
      :key="n"
      :name="`${name} ${axis(n - 1)}`"
      :prefix="axis(n - 1)"
      :values="boxes[n - 1].values.value"
      :range="field"
      :inside="boxes[n - 1].inside"
      :edit
    />
  </div>
</template>

<style scoped>
.vector {
  display: grid;
  flex: 1;
  grid-template-columns: repeat(var(--columns), minmax(0, 1fr));
  gap: 2px;
}
</style>
