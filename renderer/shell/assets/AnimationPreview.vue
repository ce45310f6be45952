<script setup lang="ts">
import { Pause, Play } from 'lucide-vue-next';
import { computed, ref, watchEffect } from 'vue';
import type { Vec2 } from '../../../core/math';
import { UiIconButton, UiNumberInput } from '../../kit';
import type { Frame } from './frames';

const props = defineProps<{ url: string; size: Vec2; frames: readonly Frame[]; anchor: Vec2 }>();

const playing = ref(!matchMedia('(prefers-reduced-motion: reduce)').matches);
const framesPerSecond = defineModel<number>('rate', { default: 8 });
const tick = ref(0);
const frame = computed(() => props.frames.at(tick.value % props.frames.length));

/** Holds every frame with its anchor on the origin, so the preview moves as it will in the scene. */
const stage = computed(() => {
  const width = props.frames.reduce((most, other) => Math.max(most, other.width), 1);
  const height = props.frames.reduce((most, other) => Math.max(most, other.height), 1);
  return `${-width * props.anchor[0]} ${-height * props.anchor[1]} ${width} ${height}`;
});

watchEffect((onCleanup) => {
  if (!playing.value || props.frames.length < 2) return;
  const timer = setInterval(() => tick.value++, 1000 / framesPerSecond.value);
  onCleanup(() => clearInterval(timer));
});
</script>

<template>
  <div class="preview">
    <svg
      class="ui-checker stage"
      role="img"
      aria-label="Animation preview"
      :data-frame="frame?.name"
      :viewBox="stage"
    >
      <svg
        v-if="frame"
        :x="-frame.width * anchor[0]"
        :y="-frame.height * anchor[1]"
        :width="frame.width"
        :height="frame.height"
        :viewBox="`${frame.x} ${frame.y} ${frame.width} ${frame.height}`"
      >
        <image :href="url" :width="size[0]" :height="size[1]" />
      </svg>
    </svg>
    <div class="controls">
      <UiIconButton
        :icon="playing ? Pause : Play"
        :label="playing ? 'Pause preview' : 'Play preview'"
        @click="playing = !playing"
      />
      <span class="ui-muted ui-truncate ui-spacer">{{ frame?.name }}</span>
      <UiNumberInput v-model="framesPerSecond" class="rate" label="Frames per second" :min="1" :max="60" />
      <span class="ui-muted">fps</span>
    </div>
  </div>
</template>

<style scoped>
.preview {
  display: grid;
  gap: var(--space-1);
}
.stage {
  width: 100%;
  height: 112px;
  padding: var(--space-2);
  border-radius: var(--radius);
  image-rendering: pixelated;
}
.controls {
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
}
.rate {
  width: 40px;
}
</style>
