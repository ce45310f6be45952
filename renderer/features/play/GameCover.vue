<script setup lang="ts">
// Covers the viewport for as long as a game runs.
import { shallowRef, watch } from 'vue';
import GameStage from './GameStage.vue';
import { usePlay } from './store';

const play = usePlay();
const panel = shallowRef<Element | null>(null);

watch(
  () => play.playing,
  (playing) => (panel.value = playing ? document.querySelector('[data-panel="viewport"]') : null),
);
</script>

<template>
  <Teleport v-if="panel" :to="panel"><GameStage /></Teleport>
</template>
