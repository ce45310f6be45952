<script setup lang="ts">
import { Grid3x3, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { marksOf } from '../../../core/build/state';
import { navigation, runAction, useDocuments } from '../../shell/app';
import { UiButton, UiEmptyState } from '../../kit';
import { useLayers } from './layer-list';
import LayerRows from './LayerRows.vue';
import SheetPalette from './SheetPalette.vue';
import { useTiles } from './store';
import ValuePalette from './ValuePalette.vue';

const [documents, tiles, layers] = [useDocuments(), useTiles(), useLayers()];
// What is painted on a rule layer is kept without asking.
const isBuilt = computed(
  () => tiles.target && marksOf(tiles.target.editor) && layers.current?.id === tiles.target.id,
);
</script>

<template>
  <div class="tiles">
    <LayerRows v-if="layers.all.length > 0" />
    <p v-if="isBuilt" class="built ui-muted">
      A builder makes this map.
      <button type="button" class="ui-link" @click="navigation.showPanel.emit('inspector')">
        Review painted cells
      </button>
      to keep them.
    </p>
    <ValuePalette v-if="tiles.values" />
    <SheetPalette v-else-if="tiles.target && tiles.source" :source="tiles.source" />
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
    <UiEmptyState
      v-else-if="!tiles.target"
      :icon="Grid3x3"
      :title="layers.all.length > 0 ? 'No tilemap is selected' : 'This scene has no tilemap'"
      :hint="
        layers.all.length > 0
          ? 'Choose a layer to paint, or start a new one.'
          : 'Start one from an image of tiles.'
      "
    >
      <UiButton :icon="Plus" :disabled="!documents.editable" @click="runAction('tiles.new')"
        >New Tilemap</UiButton
      >
    </UiEmptyState>
  </div>
</template>

<style scoped>
.tiles {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.built {
  flex: none;
  padding: var(--space-2) var(--space-3) 0;
}
</style>
