<script setup lang="ts">
// The tiles that a rule draws, and the sheet to pick them from.
import { Plus, Stamp as StampIcon, ZoomIn, ZoomOut } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import type { Rule } from '../../../core/rules';
import type { Stamp } from '../../../core/tiles';
import StampPreview from '../../shell/assets/StampPreview.vue';
import TilePalette from '../../shell/assets/TilePalette.vue';
import type { TileSheet } from '../../shell/assets/tile-sheet';
import { UiIconButton } from '../../kit';
import { changeRule } from './commands';
import { choicesOf, comfortableScale, framesOf, stampOfChoice } from './tiles';

const { rule, sheet } = defineProps<{ rule: Rule; sheet: TileSheet }>();

const [adding, asStamp, zoom] = [ref(false), ref(false), ref(0)];
const chosen = computed(() => framesOf(rule));
watch(
  () => rule.id,
  () => (asStamp.value = rule.tiles.some((choice) => typeof choice !== 'string')),
  { immediate: true },
);

function choose(block: Stamp): void {
  void changeRule(rule, 'Choose tiles', {
    tiles: [...(adding.value ? rule.tiles : []), ...choicesOf(block, asStamp.value)],
  });
}
</script>

<template>
  <div class="rule-tiles">
    <div class="ui-row">
      <div class="choices" role="group" aria-label="Tiles of the rule">
        <span v-if="rule.tiles.length === 0" class="ui-muted">Pick a tile, or drag over several.</span>
        <button
          v-for="(choice, index) in rule.tiles"
          :key="index"
          type="button"
          class="ui-checker"
          :aria-label="`Remove ${typeof choice === 'string' ? `tile ${choice}` : 'stamp'}`"
          data-tooltip="One of these is drawn at random. Click to remove it."
          @click="changeRule(rule, 'Remove tile', { tiles: rule.tiles.toSpliced(index, 1) })"
        >
          <StampPreview :source="sheet" :stamp="stampOfChoice(choice)" :size="24" />
        </button>
      </div>
      <UiIconButton
        :icon="Plus"
        label="Add to the rule's tiles"
        :pressed="adding"
        small
        @click="adding = !adding"
      />
      <UiIconButton
        :icon="StampIcon"
        label="Pick blocks as stamps"
        :pressed="asStamp"
        small
        @click="asStamp = !asStamp"
      />
      <UiIconButton
        :icon="ZoomOut"
        label="Show the sheet smaller"
        :disabled="zoom <= -2"
        small
        @click="zoom--"
      />
      <UiIconButton
        :icon="ZoomIn"
        label="Show the sheet larger"
        :disabled="zoom >= 2"
        small
        @click="zoom++"
      />
    </div>
    <div class="sheet">
      <TilePalette
        aria-label="Tiles for the rule"
        :source="sheet"
        :scale="comfortableScale(sheet) * 2 ** zoom"
        :chosen
        @choose="choose"
      />
    </div>
  </div>
</template>

<style scoped>
.rule-tiles {
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
  min-height: 0;
}
.choices {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  gap: 2px;
  min-width: 0;
}
.choices button:hover {
  outline: 2px solid var(--danger);
}
.sheet {
  min-height: 64px;
  overflow: auto;
}
</style>
