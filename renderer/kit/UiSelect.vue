<script setup lang="ts" generic="Value extends string | number">
import { computed } from 'vue';

const props = defineProps<{
  modelValue: Value | undefined;
  label: string;
  options: readonly (Value | { readonly value: Value; readonly label: string })[];
  /** Shown while the value is none of the options, such as "Mixed". */
  placeholder?: string;
}>();
const emit = defineEmits<{ 'update:modelValue': [value: Value] }>();

const choices = computed(() =>
  props.options.map((option) =>
    typeof option === 'object' ? option : { value: option, label: String(option) },
  ),
);
const known = computed(() => choices.value.some((choice) => choice.value === props.modelValue));

function choose(event: Event): void {
  const chosen = choices.value.find(
    (choice) => String(choice.value) === (event.target as HTMLSelectElement).value,
  );
  if (chosen) emit('update:modelValue', chosen.value);
}
</script>

<template>
  <select class="ui-input" :aria-label="label" @change="choose">
    <option v-if="!known" selected disabled hidden>{{ placeholder ?? modelValue }}</option>
    <option
      v-for="choice in choices"
      :key="choice.value"
      :value="choice.value"
      :selected="choice.value === modelValue"
    >
      {{ choice.label }}
    </option>
  </select>
</template>

<style scoped>
select {
  --stroke: transparent 42%, var(--text-muted) 42% 62%, transparent 62%;
  padding-right: 20px;
  /* Two strokes make the chevron, which an image could not draw in the theme's colour. */
  background:
    linear-gradient(45deg, var(--stroke)) right 11px center / 4px 4px no-repeat,
    linear-gradient(-45deg, var(--stroke)) right 7px center / 4px 4px no-repeat,
    var(--bg-input);
  appearance: none;
  text-overflow: ellipsis;
}
option {
  background: var(--bg-raised);
}
</style>
