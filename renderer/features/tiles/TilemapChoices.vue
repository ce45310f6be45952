<script setup lang="ts">
// The way back to painting, from any other selection.
import { Grid3x3, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { tilemap } from '../../../core/components';
import { displayName } from '../../../core/world';
import { runAction, useGivenDocument, useViewport } from '../../shell/app';
import { UiButton, UiEmptyState } from '../../kit';

const MOST_OFFERED = 8;

const [document, viewport] = [useGivenDocument(), useViewport()];
// The scene is searched again when entities come or go, not at every edit.
const found = computed(() =>
  (document.value?.live.size ? document.value.world.entities() : [])
    .filter(({ components }) => Object.hasOwn(components, tilemap.type))
    .slice(0, MOST_OFFERED),
);
const maps = computed(() => found.value.map(({ handle }) => document.value!.live.get(handle)));

function paint(id: string): void {
  document.value!.selection.select([id]);
  viewport.tool = 'tiles.brush';
}
</script>

<template>
  <UiEmptyState
    :icon="Grid3x3"
    :title="maps.length > 0 ? 'No tilemap is selected' : 'This scene has no tilemap'"
    :hint="maps.length > 0 ? 'Choose one to paint, or start a new one.' : 'Start one from an image of tiles.'"
  >
    <UiButton v-for="map in maps" :key="map.id" :icon="Grid3x3" @click="paint(map.id!)"
      >Paint {{ displayName(map) }}</UiButton
    >
    <UiButton :icon="Plus" :disabled="!document" @click="runAction('tiles.new')">New Tilemap</UiButton>
  </UiEmptyState>
</template>
