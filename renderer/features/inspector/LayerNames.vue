<script setup lang="ts">
import { Layers, Plus, X } from 'lucide-vue-next';
import { computed } from 'vue';
import type { DocumentMetadata } from '../../../core/document/types';
import { namedLayers } from '../../../core/edit';
import { attempt, notify, useDocument } from '../../shell/app';
import { TextBox } from '../../shell/fields';
import { UiIconButton, UiSection } from '../../kit';

const { metadata } = defineProps<{ metadata: DocumentMetadata }>();
const { id: document } = useDocument();
const layers = computed(() => namedLayers(metadata).reverse());

function name(layer: number, value: string | undefined): unknown {
  return attempt('edit.setSceneSetting', { document, path: ['layers', String(layer)], value });
}

function add(): void {
  const layer = layers.value.length > 0 ? layers.value[0][0] + 1 : 0;
  void name(layer, `Layer ${layer}`);
}

function renumber(from: number, typed: string): unknown {
  const to = /^-?\d{1,9}$/.test(typed.trim()) ? Number(typed) + 0 : undefined;
  if (to === undefined || layers.value.some(([layer]) => layer === to && to !== from)) {
    return notify('A layer needs a whole number that no other has.', 'error');
  }
  const value = Object.fromEntries(
    layers.value.map(([layer, label]) => [layer === from ? to : layer, label]),
  );
  return attempt('edit.setSceneSetting', { document, path: ['layers'], value });
}
</script>

<template>
  <UiSection title="Layer names" :icon="Layers">
    <template #actions><UiIconButton :icon="Plus" label="Name a layer" @click="add" /></template>
    <div v-for="[layer, label] in layers" :key="layer" class="layer">
      <TextBox
        :name="`Number of layer ${layer}`"
        :text="String(layer)"
        :submit="(typed) => renumber(layer, typed)"
      />
      <TextBox :name="`Name of layer ${layer}`" :text="label" :submit="(typed) => name(layer, typed)" />
      <UiIconButton
        :icon="X"
        :label="`Remove the name of layer ${layer}`"
        small
        @click="name(layer, undefined)"
      />
    </div>
    <p v-if="layers.length === 0" class="ui-muted">
      Higher layers draw in front. Name them here to choose them by name.
    </p>
  </UiSection>
</template>

<style scoped>
.layer {
  display: grid;
  grid-template-columns: 48px minmax(0, 1fr) auto;
  align-items: center;
  gap: var(--space-1);
}
</style>
