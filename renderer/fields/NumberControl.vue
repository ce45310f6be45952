<script setup lang="ts">
import { Dices, Layers } from 'lucide-vue-next';
import { computed } from 'vue';
import { physicsWorld, type NumberField } from '../../core/components';
import { namedLayers } from '../../core/edit';
import { numberOf } from '../../core/json/value';
import { useDocuments } from '../app';
import { UiDropdownMenu, UiIconButton, type MenuEntry } from '../ui';
import type { FieldEdit } from './field-edit';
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
const documents = useDocuments();

const ALL_BITS = 0xffffffff;
const value = computed(() => numberOf(values[0]) ?? 0);
const layers = computed(() => {
  if (field.control !== 'layer') return [];
  void documents.version;
  return documents.world ? namedLayers(documents.world.header.metadata) : [];
});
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

function maskMenu(): MenuEntry[] {
  const settings = documents.world?.entities().find(({ components }) => physicsWorld.type in components);
  const names = (settings && physicsWorld.of(settings.components)?.layers) ?? [];
  const bits = Array.from({ length: 32 }, (_, bit) => {
    const checked = values.every((mask) => ((numberOf(mask) ?? 0) >>> bit) & 1);
    const toggled = (mask: number): number => (checked ? mask & ~(1 << bit) : mask | (1 << bit)) >>> 0;
    return {
      label: names[bit] || `Layer ${bit + 1}`,
      checked,
      run: () => edit.set((mask) => toggled(numberOf(mask) ?? 0)),
    };
  });
  const shown = Math.max(8, names.length);
  return [
    { label: 'All', run: () => edit.set(ALL_BITS) },
    { label: 'None', run: () => edit.set(0) },
    '-',
    ...bits.slice(0, shown),
    shown < 32 && { label: 'More', children: bits.slice(shown) },
  ];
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
  <NumberBox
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
  <UiDropdownMenu
    v-if="layers.length > 0 || field.control === 'mask'"
    :items="field.control === 'mask' ? maskMenu : layerMenu"
    align="end"
  >
    <UiIconButton :icon="Layers" :label="`Choose ${name}`" small />
  </UiDropdownMenu>
</template>
