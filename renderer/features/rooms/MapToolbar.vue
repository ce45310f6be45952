<script setup lang="ts">
import { Plus, TriangleAlert } from 'lucide-vue-next';
import { computed } from 'vue';
import { countOf, UiButton, UiSelect } from '../../kit';
import { navigation, runAction } from '../../shell/app';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import GridSettings from './GridSettings.vue';
import { useRooms } from './store';

const store = useRooms();
const depths = computed(() => {
  const all = store.places.map(({ depth }) => depth);
  return [...new Set([...all, store.depth])]
    .sort((a, b) => b - a)
    .map((value) => ({
      value,
      label: `Depth ${value} · ${countOf(all.filter((one) => one === value).length, 'room')}`,
    }));
});

function showOverlap(): void {
  const ids = store.overlaps[0].map(({ id }) => id);
  store.map!.selection.select(ids.slice(1));
  navigation.frame.emit(ids);
}
</script>

<template>
  <div class="ui-toolbar" role="toolbar" aria-label="World map tools">
    <UiButton variant="ghost" :icon="Plus" @click="runAction('rooms.add')">Add Room</UiButton>
    <ActionButton action="rooms.open" />
    <span class="ui-divider" />
    <GridSettings v-if="store.map" brief />
    <span class="ui-divider" />
    <UiSelect v-model="store.depth" class="depth" label="Depth" :options="depths" />
    <ActionButton action="rooms.depthAbove" />
    <ActionButton action="rooms.depthBelow" />
    <span class="ui-spacer" />
    <UiButton
      v-if="store.overlaps.length > 0"
      variant="ghost"
      class="warning"
      :icon="TriangleAlert"
      @click="showOverlap"
    >
      {{ countOf(store.overlaps.length, 'overlap') }}
    </UiButton>
    <ActionButton action="view.zoomOut" />
    <ActionButton action="view.zoomIn" />
    <ActionButton action="view.frameAll" />
  </div>
</template>

<style scoped>
.depth {
  flex: none;
  width: auto;
}
.warning {
  color: var(--danger);
}
</style>
