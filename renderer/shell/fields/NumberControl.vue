<script setup lang="ts">
import { Dices, Layers } from 'lucide-vue-next';
import { computed } from 'vue';
import type { NumberField } from '../../../core/components';
import { namedLayers } from '../../../core/edit';
import { numberOf } from '../../../core/json/value';
import { useGivenDocument } from '../app';
import { UiDropdownMenu, UiIconButton, type MenuEntry } from '../../kit';
import type { FieldEdit } from './field-edit';
import MaskControl from './MaskControl.vue';
import NumberBox from './NumberBox.vue';
import SliderInput from './SliderInput.vue';
import { isMixed, type Values } from './values';

const { field, values, edit } = defineProps<{
  field: NumberField;
  name: string;
  values: Values;
  edit: FieldEdit;
  free?: boolean;
}>();
const given = useGivenDocument();

const value = computed(() => numberOf(values[0]) ?? 0);
const metadata = computed(() => given.value?.live.header.metadata);
const layers = computed(() =>
  field.control === 'layer' && metadata.value ? namedLayers(metadata.value) : [],
);
const unit = computed(() => {
  if (field.control === 'angle') return '°';
  return (
    field.unit ?? (isMixed(values) ? undefined : layers.value.find(([layer]) => layer === value.value)?.[1])
  );
});

function layerMenu(): MenuEntry[] {
  return layers.value.map(([layer, name]) => ({
    label: `${name} (${layer})`,
    checked: layer === value.value,
    run: () => edit.set(layer),
  }));
}
</script>

<template>
  <SliderInput
    v-if="field.control === 'slider' && field.min !== undefined && field.max !== undefined"
    :label="`${name} slider`"
    :value
    :min="field.min"
    :max="field.max"
    :step="field.step ?? (field.int ? 1 : (field.max - field.min) / 100)"
    :edit
    @slide="edit.drag($event)"
  />
  <MaskControl v-if="field.control === 'mask'" :name :values :edit />
  <NumberBox
    v-else
    :name
    :values
    :range="field"
    :edit
    :free
    :unit
    :scale="field.control === 'angle' ? 180 / Math.PI : 1"
  />
  <UiIconButton
    v-if="field.control === 'seed'"
    :icon="Dices"
    :label="`Reroll ${name}`"
    small
    @click="edit.set(() => Math.floor(Math.random() * 1e6))"
  />
  <UiDropdownMenu v-if="layers.length > 0" :items="layerMenu" align="end">
    <UiIconButton :icon="Layers" :label="`Choose ${name}`" small />
  </UiDropdownMenu>
</template>
