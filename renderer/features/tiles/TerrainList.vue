<script setup lang="ts">
// The terrains of the sheet, to paint with.
import { Pencil, Plus, Shapes } from 'lucide-vue-next';
import { computed } from 'vue';
import type { TerrainSet } from '../../../core/sheet';
import { stampOfFrame, terrainFrames, TerrainTiles } from '../../../core/tiles';
import { openDialog, UiButton, UiIconButton } from '../../kit';
import { navigation, runAction } from '../../shell/app';
import StampPreview from '../../shell/assets/StampPreview.vue';
import type { TileSheet } from '../../shell/assets/tile-sheet';
import { useTiles, type Brush } from './store';
import TerrainDialog from './TerrainDialog.vue';
import { layoutOf } from './terrain-slots';

const { source } = defineProps<{ source: TileSheet }>();
const emit = defineEmits<{ choose: [brush: Brush] }>();

const tiles = useTiles();
const sets = computed(() =>
  [...source.terrains.values()].map((set) => {
    const entries = set.terrains.map(({ name }, index) => ({ name, number: index + 1 }));
    const { hasGaps, hasCentres } = TerrainTiles.of(set);
    if (hasGaps && !hasCentres) entries.push({ name: 'No terrain', number: 0 });
    const sampleOf = (number: number): string => (number > 0 && terrainFrames(set, number)[0]) || '';
    return { set, entries: entries.map((entry) => ({ ...entry, frame: sampleOf(entry.number) })) };
  }),
);

function isChosen({ name }: TerrainSet, number: number): boolean {
  const { brush } = tiles;
  return !!brush && 'terrain' in brush && brush.terrain === name && (brush.number ?? 1) === number;
}

async function edit(set?: TerrainSet): Promise<void> {
  if (set && !layoutOf(set)) return navigation.editTerrains.emit(tiles.imagePath!, set.name);
  const saved = await openDialog<string>(TerrainDialog, { source, name: set?.name });
  if (saved !== undefined) emit('choose', { terrain: saved });
}
</script>

<template>
  <div class="terrains" role="group" aria-label="Terrains">
    <div v-for="{ set, entries } in sets" :key="set.name" class="set">
      <button
        v-for="{ name, number, frame } in entries"
        :key="number"
        type="button"
        class="terrain"
        :aria-pressed="isChosen(set, number)"
        :data-tooltip="entries.length > 1 ? `${name}, of the set ${set.name}` : undefined"
        @click="emit('choose', { terrain: set.name, number })"
      >
        <StampPreview class="ui-checker" :source :stamp="stampOfFrame(frame)" :size="16" />
        <span class="ui-truncate">{{ name }}</span>
      </button>
      <UiIconButton :icon="Pencil" :label="`Edit terrain ${set.name}`" small @click="edit(set)" />
    </div>
    <div class="set">
      <UiButton variant="ghost" :icon="Plus" @click="edit()">New Terrain</UiButton>
      <UiButton variant="ghost" :icon="Shapes" @click="runAction('tileset.open', tiles.imagePath)"
        >Edit Tileset</UiButton
      >
    </div>
  </div>
</template>

<style scoped>
.terrains {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 132px;
  overflow: auto;
}
.set {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: 0 var(--space-1);
}
.terrain {
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
  height: var(--row-height);
  padding: 0 6px 0 var(--space-1);
  border-radius: var(--radius);
}
.terrain:hover {
  background: var(--bg-hover);
}
.terrain[aria-pressed='true'] {
  background: var(--bg-selected);
}
</style>
