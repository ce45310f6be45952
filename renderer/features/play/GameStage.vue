<script setup lang="ts">
// The game is a native view that lies over the window. This keeps a place for it, and says how it is doing.
import { Columns2, DoorOpen, Maximize2 } from 'lucide-vue-next';
import { computed, onMounted, onUnmounted, useTemplateRef } from 'vue';
import { attempt, navigation, useDocuments } from '../../shell/app';
import { UiBanner, UiButton, UiIconButton } from '../../kit';
import { settings } from '../../shell/tools/settings';
import { usePlay } from './store';

const LABELS = {
  stopped: 'Stopped',
  starting: 'Starting',
  running: 'Playing',
  paused: 'Paused',
  hung: 'Not responding',
};
const PLACE_EVERY_MS = 50;

const [play, documents] = [usePlay(), useDocuments()];
const screen = useTemplateRef('screen');
const errorPlace = computed(() => [play.firstError?.file, play.firstError?.line].filter(Boolean).join(':'));
let placed: string | undefined;
let timer: number | undefined;

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

/** Nothing in the page can draw over the game, so it steps aside for dialogs and menus. */
function place(): void {
  const rect = screen.value!.getBoundingClientRect();
  const covered = [...document.querySelectorAll('[role="dialog"], [role="menu"]')].some((popup) =>
    overlap(popup.getBoundingClientRect(), rect),
  );
  const { x, y, width, height } = rect;
  const args = {
    bounds: covered || play.state === 'hung' || width * height === 0 ? undefined : { x, y, width, height },
  };
  if (placed === JSON.stringify(args)) return;
  placed = JSON.stringify(args);
  void attempt('play.place', args);
}

async function showError(): Promise<void> {
  const { file, line, column } = play.firstError!;
  await play.stop();
  if (file !== undefined && line !== undefined) navigation.showCode.emit({ path: file, line, column });
  else navigation.showPanel.emit('problems');
}

onMounted(() => {
  place();
  timer = window.setInterval(place, PLACE_EVERY_MS);
});
onUnmounted(() => clearInterval(timer));
</script>

<template>
  <div class="game-stage" :class="{ beside: settings.playBeside }">
    <div class="status" role="status" aria-label="Game">
      <strong>{{ LABELS[play.state] }}</strong>
      <span class="ui-truncate">{{ play.scene }}</span>
      <UiIconButton
        v-if="play.scene !== documents.active?.path"
        :icon="DoorOpen"
        label="Edit the scene that is playing"
        small
        @click="attempt('files.open', { path: play.scene })"
      />
      <span class="ui-spacer" />
      <span v-if="!settings.playBeside" class="ui-muted ui-truncate"
        >Your edits reach the game as it plays.</span
      >
      <UiButton
        :icon="settings.playBeside ? Maximize2 : Columns2"
        @click="settings.playBeside = !settings.playBeside"
        >{{ settings.playBeside ? 'Fill the Viewport' : 'Edit Beside It' }}</UiButton
      >
    </div>
    <UiBanner v-if="play.state === 'hung'" kind="warning">
      A script has not returned, and may be in an endless loop. Your work is safe.
      <template #actions><UiButton @click="play.stop()">Stop the Game</UiButton></template>
    </UiBanner>
    <UiBanner v-else-if="play.firstError" kind="error">
      {{ errorPlace && `${errorPlace}: ` }}{{ play.firstError.message }}
      <template #actions><UiButton @click="showError">Stop and Show</UiButton></template>
    </UiBanner>
    <div ref="screen" class="screen" />
    <div v-if="play.log.length > 0" class="log" role="log" aria-label="Game console" tabindex="0">
      <pre>{{ play.log.join('\n') }}</pre>
    </div>
  </div>
</template>

<style scoped>
.game-stage {
  position: absolute;
  inset: 0;
  z-index: 1;
  display: flex;
  flex-direction: column;
  background: var(--bg-panel);
}
.beside {
  left: 50%;
  border-left: 1px solid var(--border);
}
:global([data-panel='viewport']:has(> .game-stage.beside) .viewport) {
  width: 50%;
}
.status {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding: var(--space-2) var(--space-3);
  border-bottom: 2px solid var(--accent);
}
.screen {
  flex: 1;
  min-height: 0;
  background: var(--bg-viewport);
}
/* The shape of a camera's frame, or the player could walk out of sight. */
.beside .screen {
  flex: 0 1 auto;
  aspect-ratio: 16 / 9;
}
.beside .log {
  flex: 1 0 72px;
}
/* Reversed, so that it stays scrolled to its newest line. */
.log {
  display: flex;
  flex-direction: column-reverse;
  height: 72px;
  padding: var(--space-1) var(--space-3);
  overflow: auto;
}
.log pre {
  margin: 0;
  font-size: var(--font-size-small);
  white-space: pre-wrap;
  user-select: text;
}
</style>
