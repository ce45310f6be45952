<script setup lang="ts">
import { MapPin, Pause, Play, Snail, Square, StepForward } from 'lucide-vue-next';
import { computed } from 'vue';
import { findAction, runAction, shortcutOf } from '../../shell/app';
import { UiButton, UiIconButton } from '../../kit';
import { usePlay } from './store';

const play = usePlay();
const enabled = (id: string): boolean => findAction(id)?.enabled?.() ?? true;
const speed = computed(() => (play.slowdown === 1 ? 'full speed' : `1/${play.slowdown} speed`));
</script>

<template>
  <div class="play-toolbar" role="toolbar" aria-label="Play controls">
    <UiButton
      class="main"
      :variant="play.playing ? 'danger' : 'primary'"
      :icon="play.playing ? Square : Play"
      :data-tooltip="play.playing ? 'Stop playing' : 'Play the scene as it stands'"
      :data-shortcut="shortcutOf('play.toggle')"
      :disabled="!enabled('play.toggle')"
      @click="runAction('play.toggle')"
    >
      {{ play.playing ? 'Stop' : 'Play' }}
    </UiButton>
    <UiIconButton
      :icon="MapPin"
      label="Play from the cursor"
      :shortcut="shortcutOf('play.fromCursor')"
      :pressed="play.choosingStart"
      :disabled="!enabled('play.fromCursor')"
      @click="play.choosingStart = !play.choosingStart"
    />
    <UiIconButton
      :icon="Pause"
      label="Pause"
      :shortcut="shortcutOf('play.pause')"
      :pressed="play.state === 'paused'"
      :disabled="!enabled('play.pause')"
      @click="runAction('play.pause')"
    />
    <UiIconButton
      :icon="StepForward"
      label="Step"
      :shortcut="shortcutOf('play.step')"
      :disabled="!enabled('play.step')"
      @click="runAction('play.step')"
    />
    <UiIconButton
      :icon="Snail"
      label="Slow motion"
      :data-tooltip="`Slow motion: now ${speed}`"
      :shortcut="shortcutOf('play.slowMotion')"
      :pressed="play.slowdown > 1"
      @click="runAction('play.slowMotion')"
    />
    <span v-if="play.slowdown > 1" class="ui-muted">1/{{ play.slowdown }}</span>
  </div>
</template>

<style scoped>
.play-toolbar {
  display: flex;
  align-items: center;
  gap: 2px;
}
.play-toolbar .main {
  min-width: 72px;
  margin-right: var(--space-1);
}
</style>
