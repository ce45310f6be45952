<script setup lang="ts">
// The name of the selected frames; for a single one, also its bounds and nine-slice border.
import { Trash2 } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import type { Vec2 } from '../../../../core/math';
import { sheetFrames, type Border, type Sheet } from '../../../../core/sheet';
import { UiButton, UiField, UiNumberInput, UiTextInput } from '../../../kit';
import type { Frame } from '../../../shell/assets/frames';
import { borderOf, withBorder, withoutSprites, withSprite } from './draft';

const props = defineProps<{ frames: readonly Frame[]; size: Vec2 }>();
const sheet = defineModel<Sheet>({ required: true });
const emit = defineEmits<{ rename: [renames: ReadonlyMap<string, string>] }>();

const SIDES = ['Left', 'Top', 'Right', 'Bottom'] as const;
const BOUNDS = [
  { label: 'Position', keys: ['x', 'y'], min: 0 },
  { label: 'Size', keys: ['width', 'height'], min: 1 },
] as const;

const only = computed(() => (props.frames.length === 1 ? props.frames[0] : undefined));
const names = computed(() => props.frames.map((frame) => frame.name));
const error = ref<string>();
watch(names, () => (error.value = undefined));

function rename(text: string): void {
  const name = text.trim();
  const wanted = only.value ? [name] : names.value.map((_, index) => `${name}_${index}`);
  const own = new Set(names.value);
  const clash = wanted.find((other) => !own.has(other) && sheetFrames(sheet.value).has(other));
  if (name === '') error.value = 'A frame needs a name.';
  else if (name.includes('#')) error.value = 'A frame’s name cannot contain #.';
  else if (clash !== undefined) error.value = `Another frame is named “${clash}”.`;
  else emit('rename', new Map(names.value.map((old, index) => [old, wanted[index]])));
}

function setBorder(name: string, side: number, pixels: number): void {
  const border: [...Border] = [...borderOf(sheet.value, name)];
  border[side] = pixels;
  sheet.value = withBorder(sheet.value, name, border);
}
</script>

<template>
  <UiField label="Name" :error>
    <UiTextInput
      :model-value="only?.name ?? ''"
      label="Frame name"
      :placeholder="only ? '' : 'run gives run_0, run_1…'"
      :invalid="!!error"
      @commit="rename"
      @keydown.enter.prevent
    />
  </UiField>
  <template v-if="only">
    <UiField v-for="{ label, keys, min } in only.free ? BOUNDS : []" :key="label" :label>
      <UiNumberInput
        v-for="(key, axis) in keys"
        :key
        :model-value="only[key]"
        :label="`Frame ${key}`"
        :min
        :max="size[axis]"
        @update:model-value="sheet = withSprite(sheet, only.name, { ...only, [key]: $event }, size)"
      />
    </UiField>
    <UiField label="Border">
      <UiNumberInput
        v-for="(side, index) in SIDES"
        :key="side"
        :model-value="borderOf(sheet, only.name)[index]"
        :label="`${side} border`"
        :data-tooltip="`${side} edge that keeps its size when a sliced sprite stretches`"
        :min="0"
        @update:model-value="setBorder(only.name, index, $event)"
      />
    </UiField>
  </template>
  <UiButton
    v-if="frames.some((frame) => frame.free)"
    :icon="Trash2"
    @click="sheet = withoutSprites(sheet, names)"
    >Remove</UiButton
  >
</template>
