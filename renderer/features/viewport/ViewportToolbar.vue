<script setup lang="ts">
import { AlignHorizontalDistributeCenter, Layers, SlidersHorizontal } from 'lucide-vue-next';
import { computed } from 'vue';
import { pixelsPerUnit } from '../../../core/edit';
import { contributions, useGivenDocument } from '../../shell/app';
import {
  UiButton,
  UiCheckbox,
  UiDropdownMenu,
  UiField,
  UiIconButton,
  UiNumberInput,
  UiPopover,
} from '../../kit';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import { ARRANGE_MENU } from './arrange-actions';
import { currentStage } from './current';
import LayerList from './LayerList.vue';
import { settings } from '../../shell/tools/settings';

const given = useGivenDocument();
const tools = contributions('tools').toSorted((a, b) => a.order - b.order);
const zoom = computed(() => {
  const world = given.value?.live;
  const percent =
    world && currentStage.value
      ? (100 * currentStage.value.camera.zoom) / pixelsPerUnit(world.header.metadata)
      : 100;
  return `${percent < 10 ? percent.toPrecision(2) : Math.round(percent)}%`;
});
</script>

<template>
  <div class="ui-toolbar" role="toolbar" aria-label="Viewport tools">
    <template v-for="tool in tools" :key="tool.id">
      <template v-if="tool.available?.() ?? true">
        <span v-if="tool.order % 100 === 0 && tool !== tools[0]" class="ui-divider" />
        <ActionButton :action="tool.id" />
      </template>
    </template>
    <span class="ui-divider" />
    <ActionButton action="view.snap" />
    <ActionButton action="view.grid" />
    <UiPopover>
      <template #trigger><UiIconButton :icon="SlidersHorizontal" label="Grid and snap settings" /></template>
      <div class="settings">
        <UiField label="Grid size"
          ><UiNumberInput v-model="settings.gridSize" label="Grid size" :min="0.001" :step="0.5"
        /></UiField>
        <UiField label="Snap step"
          ><UiNumberInput v-model="settings.snapStep" label="Snap step" :min="0.001" :step="0.25"
        /></UiField>
        <UiField label="Angle step"
          ><UiNumberInput v-model="settings.angleStep" label="Angle step" :min="0.1" :max="180" :step="5"
        /></UiField>
        <UiCheckbox v-model="settings.colliders" label="Show all colliders" />
      </div>
    </UiPopover>
    <span class="ui-spacer" />
    <UiDropdownMenu :items="ARRANGE_MENU" align="end">
      <UiIconButton :icon="AlignHorizontalDistributeCenter" label="Arrange" />
    </UiDropdownMenu>
    <UiPopover align="end">
      <template #trigger><UiIconButton :icon="Layers" label="Layers" /></template>
      <LayerList v-if="given" :key="given.id" />
    </UiPopover>
    <span class="ui-divider" />
    <ActionButton action="rooms.showMap" />
    <ActionButton action="view.3d" />
    <ActionButton action="view.camera" />
    <UiDropdownMenu
      :items="['view.zoomIn', 'view.zoomOut', 'view.actualSize', '-', 'view.frame', 'view.frameAll']"
      align="end"
    >
      <UiButton variant="ghost" class="zoom" :aria-label="`Zoom ${zoom}`">{{ zoom }}</UiButton>
    </UiDropdownMenu>
  </div>
</template>

<style scoped>
/* Beside a running game there is half the room. */
.ui-toolbar {
  flex-wrap: wrap;
  height: auto;
  padding-block: 2px;
  min-height: var(--bar-height);
}
.settings {
  display: grid;
  gap: var(--space-2);
  width: 220px;
}
.zoom {
  min-width: 56px;
  font-variant-numeric: tabular-nums;
}
</style>
