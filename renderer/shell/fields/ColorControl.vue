<script setup lang="ts">
import { computed } from 'vue';
import { readValue, type ColorField } from '../../../core/components';
import { UiPopover } from '../../kit';
import { parseHex, toHex } from './color';
import ColorPicker from './ColorPicker.vue';
import type { FieldEdit } from './field-edit';
import TextBox from './TextBox.vue';
import { isMixed, type Values } from './values';

const { field, values, edit } = defineProps<{
  field: ColorField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const colorOf = (index: number): readonly number[] =>
  (readValue(field, values[index]) ?? [1, 1, 1, 1]) as number[];
const color = computed(() => colorOf(0));
const mixed = computed(
  () => isMixed(values) && values.some((_, index) => colorOf(index).join() !== color.value.join()),
);

function submit(text: string): unknown {
  const parsed = parseHex(text, color.value.length);
  if (parsed) return edit.set(parsed);
  edit.refuse(`Type a colour such as ${color.value.length === 4 ? '#ff8800 or #ff880080' : '#ff8800'}.`);
}
</script>

<template>
  <UiPopover side="left">
    <template #trigger>
      <button
        type="button"
        class="swatch ui-checker"
        :aria-label="`Pick ${name}`"
        data-tooltip="Pick a colour"
      >
        <span v-if="!mixed" :style="{ background: toHex(color) }" />
      </button>
    </template>
    <ColorPicker :name :color :values :edit />
  </UiPopover>
  <TextBox :name :text="toHex(color)" :mixed :invalid="edit.error !== undefined" :submit />
</template>

<style scoped>
.swatch {
  display: grid;
  flex: none;
  width: 36px;
  height: var(--control-height);
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
}
.swatch:focus-visible {
  outline-offset: 1px;
}
</style>
