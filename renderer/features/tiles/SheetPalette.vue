<script setup lang="ts">
// What a tilemap is painted with: its sheet's tiles, terrains and saved stamps.
import { ZoomIn, ZoomOut } from 'lucide-vue-next';
import { computed, ref, useTemplateRef, watch, watchEffect } from 'vue';
import { UiCheckbox, UiIconButton } from '../../kit';
import BrushBar from './BrushBar.vue';
import { brushFrames, brushIsSolid, toggleSolid } from './commands';
import SavedStamps from './SavedStamps.vue';
import type { TileSheet } from '../../shell/assets/tile-sheet';
import { useTiles } from './store';
import TerrainList from './TerrainList.vue';
import TilePalette from '../../shell/assets/TilePalette.vue';

const { source } = defineProps<{ source: TileSheet }>();

const SCALES = [0.125, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4, 6, 8];
/** In pixels. The sheet fits the panel's width as long as its tiles then have such a size. */
const TILE_SIZES = { least: 12, most: 48 };

const tiles = useTiles();
const sheet = useTemplateRef('sheet');
const width = ref(280);
const zoomed = ref<number>();
const scale = computed(() => {
  const [rect = [0, 0, 1, 1]] = source.frames.values();
  const pixels = rect[2] * source.image.width;
  const fitted = Math.min(width.value / source.image.width, TILE_SIZES.most / pixels);
  return zoomed.value ?? Math.max(fitted >= 2 ? Math.floor(fitted) : fitted, TILE_SIZES.least / pixels);
});
const chosen = computed(() => new Set(brushFrames()));

watch(
  () => tiles.imagePath,
  () => (zoomed.value = undefined),
);
watchEffect((onCleanup) => {
  const observer = new ResizeObserver(
    ([{ contentRect }]) => (width.value = contentRect.width || width.value),
  );
  if (sheet.value) observer.observe(sheet.value);
  onCleanup(() => observer.disconnect());
});

function zoom(larger: boolean): void {
  const next = larger
    ? SCALES.find((step) => step > scale.value * 1.05)
    : SCALES.findLast((step) => step < scale.value / 1.05);
  zoomed.value = next ?? zoomed.value;
}
</script>

<template>
  <BrushBar>
    <span class="ui-divider" />
    <UiCheckbox
      :model-value="brushIsSolid()"
      label="Solid"
      data-tooltip="The chosen tiles collide in this map"
      @update:model-value="toggleSolid"
    />
    <span class="ui-spacer" />
    <UiIconButton
      :icon="ZoomOut"
      label="Smaller tiles"
      small
      :disabled="scale <= SCALES[0]"
      @click="zoom(false)"
    />
    <UiIconButton
      :icon="ZoomIn"
      label="Larger tiles"
      small
      :disabled="scale >= SCALES.at(-1)!"
      @click="zoom(true)"
    />
  </BrushBar>
  <div ref="sheet" class="sheet" @wheel.ctrl.prevent="zoom($event.deltaY < 0)">
    <TilePalette :source :scale :chosen :solid="tiles.solid" @choose="(stamp) => tiles.choose({ stamp })" />
  </div>
  <div class="brushes">
    <TerrainList :source @choose="tiles.choose" />
    <SavedStamps />
  </div>
</template>

<style scoped>
.sheet {
  flex: 0 1 auto;
  min-height: 96px;
  margin-left: var(--space-2);
  overflow: auto;
  scrollbar-gutter: stable;
}
.brushes {
  display: flex;
  flex: 1 0 auto;
  flex-direction: column;
  gap: var(--space-1);
  max-height: 36%;
  padding: var(--space-2);
  overflow: auto;
}
</style>
