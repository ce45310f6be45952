<script setup lang="ts">
import { BookmarkPlus } from 'lucide-vue-next';
import { computed } from 'vue';
import { stampsOf } from '../../../core/tiles';
import { runAction, showError } from '../../shell/app';
import { showContextMenu, UiButton, type MenuEntry } from '../../kit';
import { saveStamp } from './commands';
import StampPreview from '../../shell/assets/StampPreview.vue';
import { useTiles, type Brush, type TileSheet } from './store';

const { source } = defineProps<{ source: TileSheet }>();
defineEmits<{ choose: [brush: Brush] }>();

const tiles = useTiles();
const stamps = computed(() => stampsOf(source.sheet));

function menuOf(name: string): MenuEntry[] {
  return [{ label: 'Delete Stamp', danger: true, run: () => saveStamp(name).catch(showError) }];
}
</script>

<template>
  <div class="stamps" role="group" aria-label="Stamps">
    <button
      v-for="[name, stamp] in stamps"
      :key="name"
      type="button"
      class="stamp"
      :aria-label="name"
      :data-tooltip="name"
      :aria-pressed="tiles.ink?.kind === 'stamp' && tiles.ink.stamp === stamp"
      @click="$emit('choose', { stamp })"
      @contextmenu="showContextMenu($event, menuOf(name))"
    >
      <StampPreview :source :stamp :size="40" />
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
