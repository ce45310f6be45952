<script setup lang="ts">
// The toolbar's Play from Cursor. The pointer is on the button then, so it asks for a click.
import { watchEffect } from 'vue';
import { useViewport } from '../../shell/app';
import { UiBanner, UiButton } from '../../kit';
import { usePlay } from './store';

const play = usePlay();
const viewport = useViewport();

function pick(event: PointerEvent): void {
  if (
    event.button !== 0 ||
    !(event.target instanceof Element) ||
    !event.target.closest('[data-panel="viewport"] [role="application"]')
  )
    return;
  event.stopPropagation();
  void play.start(viewport.cursor);
}

watchEffect((onCleanup) => {
  if (!play.choosingStart) return;
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  window.addEventListener('pointerdown', pick, options);
  window.addEventListener('keydown', ({ key }) => (play.choosingStart = key !== 'Escape'), options);
  onCleanup(() => listening.abort());
});
</script>

<template>
  <UiBanner v-if="play.choosingStart">
    Click where the player should start.
    <template #actions><UiButton @click="play.choosingStart = false">Cancel</UiButton></template>
  </UiBanner>
</template>
