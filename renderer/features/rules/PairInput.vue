<script setup lang="ts">
// Two numbers of a rule, which leave the file while both are at their default.
import { UiField, UiNumberInput } from '../../kit';

type Pair = readonly [number, number];

const {
  value = undefined,
  usual = 0,
  parts = ['X', 'Y'],
} = defineProps<{
  label: string;
  value?: Pair;
  usual?: number;
  parts?: readonly string[];
  min?: number;
  max?: number;
  /** Without one, whole numbers. */
  step?: number;
}>();
const emit = defineEmits<{ set: [pair: Pair | undefined, changed: number] }>();

function set(index: number, number: number): void {
  const [first, second] = (value ?? [usual, usual]).with(index, number);
  emit('set', first === usual && second === usual ? undefined : [first, second], index);
}
</script>

<template>
  <UiField :label>
    <UiNumberInput
      v-for="(part, index) in parts"
      :key="part"
      :model-value="value?.[index] ?? usual"
      :label="`${label} ${part}`"
      :min
      :max
      :step
      :integer="step === undefined"
      @update:model-value="set(index, $event)"
    />
  </UiField>
</template>
