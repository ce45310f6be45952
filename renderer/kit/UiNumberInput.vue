<script setup lang="ts">
// A plain number for dialogs and toolbars. Only values that fit are passed on; leaving restores the last one.
import { computed, ref, watch } from 'vue';

const {
  min = -Infinity,
  max = Infinity,
  step = 1,
  integer,
} = defineProps<{ label: string; min?: number; max?: number; step?: number; integer?: boolean }>();
const value = defineModel<number>({ required: true });

const draft = ref(String(value.value));
const parsed = computed(() => (draft.value.trim() === '' ? NaN : Number(draft.value)));
const fits = computed(
  () =>
    (integer ? Number.isInteger : Number.isFinite)(parsed.value) &&
    parsed.value >= min &&
    parsed.value <= max,
);

watch(value, (next) => {
  if (next !== parsed.value) draft.value = String(next);
});

function type(event: Event): void {
  draft.value = (event.target as HTMLInputElement).value;
  if (fits.value) value.value = parsed.value;
}

function nudge(direction: number): void {
  value.value = Math.min(max, Math.max(min, Number((value.value + direction * step).toPrecision(12))));
}
</script>

<template>
  <input
    class="ui-input"
    role="spinbutton"
    inputmode="decimal"
    :value="draft"
    :aria-label="label"
    :aria-valuenow="value"
    :aria-invalid="!fits"
    @input="type"
    @blur="draft = String(value)"
    @keydown.up.prevent="nudge(1)"
    @keydown.down.prevent="nudge(-1)"
  />
</template>
