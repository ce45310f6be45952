<script setup lang="ts">
// The stamp in hand, and the buttons that flip, turn and scatter it.
import StampPreview from '../../shell/assets/StampPreview.vue';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import { useTiles } from './store';
import { useTileSelection } from './tile-selection';

const STAMP_ACTIONS = ['tiles.flipX', 'tiles.flipY', 'tiles.turn'];
const SELECTION_ACTIONS = ['tiles.flipSelectionX', 'tiles.flipSelectionY', 'tiles.turnSelection'];

const [tiles, selection] = [useTiles(), useTileSelection()];
</script>

<template>
  <div class="ui-toolbar">
    <StampPreview
      v-if="tiles.art && tiles.ink?.kind === 'stamp'"
      :source="tiles.art"
      :stamp="tiles.ink.stamp"
      :size="24"
    />
    <ActionButton
      v-for="action in [...(selection.selecting ? SELECTION_ACTIONS : STAMP_ACTIONS), 'tiles.random']"
      :key="action"
      :action
    />
    <slot />
  </div>
</template>
