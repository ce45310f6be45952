<script setup lang="ts">
import { ArrowDownToLine, Plus, SquareDashedMousePointer } from 'lucide-vue-next';
import { computed } from 'vue';
import { namedLayers } from '../../../core/edit';
import { attempt, showError, useDocument } from '../../shell/app';
import { useComponents } from '../../shell/fields';
import { UiButton, UiIconButton, UiTextInput } from '../../kit';
import { currentStage } from './current';
import { entitiesByLayer, moveToLayer } from './layers';

const components = useComponents();
const { id: document, live, selection } = useDocument();

const layers = computed(() => {
  const used = entitiesByLayer(live, components.registry);
  const names = new Map(namedLayers(live.header.metadata));
  const numbers = [...new Set([0, ...used.keys(), ...names.keys()])].sort((a, b) => b - a);
  return numbers.map((layer) => ({ layer, name: names.get(layer) ?? '', ids: used.get(layer) ?? [] }));
});

function rename(layer: number, name: string): void {
  void attempt('edit.setSceneSetting', {
    document,
    path: ['layers', String(layer)],
    value: name || undefined,
  });
}

function moveHere(layer: number): void {
  moveToLayer(currentStage.value!.shown!, components.registry, layer).catch(showError);
}
</script>

<template>
  <p class="ui-muted">Draw layers, front first</p>
  <div
    v-for="{ layer, name, ids } in layers"
    :key="layer"
    class="ui-row"
    role="group"
    :aria-label="`Layer ${layer}`"
  >
    <span class="number ui-muted">{{ layer }}</span>
    <UiTextInput
      :model-value="name"
      :label="`Name of layer ${layer}`"
      placeholder="Unnamed"
      @commit="(text) => rename(layer, text)"
    />
    <span class="number ui-muted" data-tooltip="Entities on this layer">{{ ids.length }}</span>
    <UiIconButton
      :icon="SquareDashedMousePointer"
      label="Select everything on this layer"
      :disabled="ids.length === 0"
      @click="selection.select(ids)"
    />
    <UiIconButton
      :icon="ArrowDownToLine"
      label="Move the selection to this layer"
      :disabled="selection.ids.length === 0"
      @click="moveHere(layer)"
    />
  </div>
  <div class="ui-row">
    <UiButton variant="ghost" :icon="Plus" @click="rename(layers[0].layer + 1, 'Front')">In Front</UiButton>
    <UiButton variant="ghost" :icon="Plus" @click="rename(layers.at(-1)!.layer - 1, 'Back')">Behind</UiButton>
  </div>
</template>

<style scoped>
.number {
  flex: none;
  min-width: 28px;
  text-align: right;
  font-variant-numeric: tabular-nums;
}
</style>
