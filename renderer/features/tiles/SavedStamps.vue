<script setup lang="ts">
import { BookmarkPlus } from 'lucide-vue-next';
import { jsonEqual } from '../../../core/json/value';
import { writeStamp, type Stamp } from '../../../core/tiles';
import { runAction, showError } from '../../shell/app';
import { showContextMenu, UiButton, type MenuEntry } from '../../kit';
import { saveStamp } from './commands';
import StampPreview from '../../shell/assets/StampPreview.vue';
import { useTiles } from './store';

const tiles = useTiles();

function isHeld(stamp: Stamp): boolean {
  return tiles.ink?.kind === 'stamp' && jsonEqual(writeStamp(tiles.ink.stamp), writeStamp(stamp));
}

function menuOf(name: string): MenuEntry[] {
  return [{ label: 'Delete Stamp', danger: true, run: () => saveStamp(name).catch(showError) }];
}
</script>

<template>
  <div class="stamps" role="group" aria-label="Stamps">
    <button
      v-for="[name, stamp] in tiles.stamps"
      :key="name"
      type="button"
      class="stamp"
      :aria-label="name"
      :data-tooltip="name"
      :aria-pressed="isHeld(stamp)"
      @click="tiles.choose({ stamp })"
      @contextmenu="showContextMenu($event, menuOf(name))"
    >
      <StampPreview :source="tiles.art!" :stamp :size="40" />
    </button>
    <UiButton
      variant="ghost"
      :icon="BookmarkPlus"
      :disabled="tiles.ink?.kind !== 'stamp'"
      @click="runAction('tiles.saveStamp')"
      >Save Stamp</UiButton
    >
  </div>
</template>

<style scoped>
.stamps {
  display: flex;
  flex-wrap: wrap;
  align-items: center;
  gap: var(--space-1);
}
.stamp {
  padding: 2px;
  border-radius: var(--radius);
}
.stamp:hover {
  background: var(--bg-hover);
}
.stamp[aria-pressed='true'] {
  background: var(--bg-selected);
  box-shadow: inset 0 0 0 1px var(--accent);
}
</style>
