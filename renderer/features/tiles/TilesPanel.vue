<script setup lang="ts">
import { Grid3x3, ZoomIn, ZoomOut } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { runAction, useViewport } from '../../shell/app';
import { UiButton, UiCheckbox, UiEmptyState, UiIconButton, UiPanel } from '../../kit';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import { brushFrames, brushIsSolid, toggleSolid } from './commands';
import StampPreview from '../../shell/assets/StampPreview.vue';
import { useTiles, type Brush } from './store';
import TerrainList from './TerrainList.vue';
import TilemapChoices from './TilemapChoices.vue';
import TilePalette from '../../shell/assets/TilePalette.vue';
import ValuePalette from './ValuePalette.vue';

const SCALES = [0.25, 0.5, 1, 2, 3, 4, 6, 8];
const COMFORTABLE_TILE_PIXELS = 32;

const [tiles, viewport] = [useTiles(), useViewport()];
const zoom = ref(0);
const scaleIndex = computed(() => {
  const [rect = [0, 0, 1, 1]] = tiles.source?.frames.values() ?? [];
  const pixels = rect[2] * (tiles.source?.image.width ?? 1);
  return (
    SCALES.findLastIndex((scale, index) => index === 0 || scale * pixels <= COMFORTABLE_TILE_PIXELS) +
    zoom.value
  );
});
const chosen = computed(() => new Set(brushFrames()));

function choose(brush: Brush): void {
  tiles.brush = brush;
  if (!/^tiles\.(brush|rectangle|line|fill)$/.test(viewport.tool)) viewport.tool = 'tiles.brush';
}
</script>

<template>
  <ValuePalette v-if="tiles.values" />
  <UiPanel v-else-if="tiles.target && tiles.source">
    <template #toolbar>
      <StampPreview
        v-if="tiles.ink?.kind === 'stamp'"
        :source="tiles.source"
        :stamp="tiles.ink.stamp"
        :size="24"
      />
      <ActionButton v-for="action in ['tiles.flipX', 'tiles.flipY', 'tiles.turn']" :key="action" :action />
      <span class="ui-divider" />
      <UiCheckbox
        :model-value="brushIsSolid()"
        label="Solid"
        data-tooltip="The chosen tiles collide in this map"
        @update:model-value="toggleSolid"
      />
      <span class="ui-spacer" />
      <UiIconButton :icon="ZoomOut" label="Smaller tiles" :disabled="scaleIndex <= 0" @click="zoom--" />
      <UiIconButton
        :icon="ZoomIn"
        label="Larger tiles"
        :disabled="scaleIndex >= SCALES.length - 1"
        @click="zoom++"
      />
    </template>
    <div class="content">
      <div class="sheet">
        <TilePalette
          :source="tiles.source"
          :scale="SCALES[scaleIndex] ?? 1"
          :chosen
          :solid="tiles.solid"
          @choose="(stamp) => choose({ stamp })"
        />
      </div>
      <TerrainList :source="tiles.source" @choose="choose" />
    </div>
  </UiPanel>
  <UiEmptyState
    v-else-if="tiles.target && !tiles.imagePath"
    :icon="Grid3x3"
    title="This tilemap has no image"
    hint="Choose its texture in the Inspector."
  />
  <UiEmptyState
    v-else-if="tiles.target && tiles.fault"
    :icon="Grid3x3"
    title="There are no tiles to show"
    :hint="tiles.fault"
  >
    <UiButton @click="runAction('assets.slice', tiles.imagePath)">Slice the Image</UiButton>
  </UiEmptyState>
  <TilemapChoices v-else-if="!tiles.target" />
</template>

<style scoped>
.content {
  display: flex;
  gap: var(--space-2);
  height: 100%;
  padding: 0 var(--space-2) var(--space-2);
}
.sheet {
  flex: 0 1 auto;
  min-width: 0;
  overflow: auto;
}
</style>
