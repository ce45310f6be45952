<script setup lang="ts">
import { ArrowUp, Film, X } from 'lucide-vue-next';
import { computed, ref, watch, watchEffect } from 'vue';
import type { TileProperties } from '../../../core/sheet';
import { countOf, UiButton, UiIconButton, UiNumberInput } from '../../kit';
import { animateFirst } from './animation-edits';
import { useDraft } from './draft';
import TileImage from './TileImage.vue';

type Steps = TileProperties['animation'];

const draft = useDraft();
const steps = computed(() => draft.tiles.value[0].animation);
const shown = ref(0);

watch(steps, () => (shown.value = 0));
watchEffect((onCleanup) => {
  const seconds = steps.value[shown.value]?.seconds;
  if (!seconds) return;
  const timer = setTimeout(() => (shown.value = (shown.value + 1) % steps.value.length), seconds * 1000);
  onCleanup(() => clearTimeout(timer));
});

/** Changes every selected tile that has such a step. */
function changeStep(index: number, change: (steps: Steps) => Steps, key?: string): void {
  draft.changeTiles(
    ({ animation }) => (index < animation.length ? { animation: change(animation) } : {}),
    key,
  );
}

function setLength(index: number, milliseconds: number): void {
  changeStep(
    index,
    (all) => all.with(index, { ...all[index], seconds: milliseconds / 1000 }),
    `step ${index}`,
  );
}
</script>

<template>
  <div class="preview" role="img" aria-label="Animation preview" :data-frame="steps[shown]?.frame">
    <TileImage :name="steps[shown]?.frame ?? draft.selected.value[0]" :size="128" />
  </div>
  <div class="steps" role="list" aria-label="Animation frames" :data-step="steps.length">
    <div
      v-for="({ frame, seconds }, index) in steps"
      :key="index"
      class="line"
      role="listitem"
      :data-step="index"
    >
      <TileImage :name="frame" :size="28" />
      <span class="ui-truncate ui-spacer">{{ frame }}</span>
      <UiNumberInput
        class="length"
        :label="`Length of step ${index + 1}`"
        data-tooltip="0 holds this frame for good"
        :model-value="Math.round(seconds * 1000)"
        :min="0"
        :step="10"
        @update:model-value="setLength(index, $event)"
      />
      <span class="ui-muted">ms</span>
      <UiIconButton
        :icon="ArrowUp"
        :label="`Move step ${index + 1} up`"
        small
        :disabled="index === 0"
        @click="changeStep(index, (all) => all.toSpliced(index - 1, 2, all[index], all[index - 1]))"
      />
      <UiIconButton
        :icon="X"
        :label="`Remove step ${index + 1}`"
        small
        @click="changeStep(index, (all) => all.toSpliced(index, 1))"
      />
    </div>
    <p class="ui-muted">Drag frames here from the sheet.</p>
  </div>
  <template v-if="draft.chosen.value.length > 1">
    <p class="ui-muted">Drag the frames of the first tile. The others get those at the same distance.</p>
    <UiButton :icon="Film" @click="animateFirst(draft)"
      >Play These {{ countOf(draft.chosen.value.length, 'Tile') }} in the First</UiButton
    >
  </template>
</template>

<style scoped>
.preview {
  display: grid;
  place-items: center;
  padding: var(--space-3);
  border-radius: var(--radius);
  background: var(--bg-app);
}
.steps {
  display: grid;
  flex: 1 0 auto;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-1);
  padding: var(--space-2);
  border: 1px dashed var(--border-strong);
  border-radius: var(--radius);
}
.steps p {
  padding: var(--space-4) 0;
  text-align: center;
}
.length {
  flex: none;
  width: 56px;
}
</style>
