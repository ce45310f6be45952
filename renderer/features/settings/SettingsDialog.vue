<script setup lang="ts">
import { ref } from 'vue';
import { formatShortcut, preferences, UiButton, UiDialog, UiField, UiNumberInput, UiSelect } from '../../kit';
import { CODE_FONT_SIZES } from '../../kit/preferences';
import { attempt } from '../../shell/app';
import ShortcutList from './ShortcutList.vue';

const SCALES = [80, 90, 100, 110, 125, 150, 175, 200].map((percent) => ({
  value: percent / 100,
  label: `${percent}%`,
}));
const WHEELS = [
  { value: 'auto', label: 'A wheel zooms, two fingers pan' },
  { value: 'zoom', label: 'Always zooms' },
  { value: 'pan', label: `Always pans; ${formatShortcut('Ctrl+Wheel')} zooms` },
] as const;

const emit = defineEmits<{ close: [] }>();
const program = ref<string>();

async function findEditor(choose: boolean): Promise<void> {
  program.value = await attempt('shell.ownEditor', { choose });
}
void findEditor(false);
</script>

<template>
  <UiDialog
    title="Settings"
    description="Changes apply at once, to every project."
    :width="680"
    :height="720"
    @close="emit('close')"
  >
    <div class="general">
      <UiField label="Interface scale">
        <UiSelect v-model="preferences.scale" label="Interface scale" :options="SCALES" />
      </UiField>
      <UiField label="Scrolling">
        <UiSelect v-model="preferences.wheel" label="Scrolling in the viewport" :options="WHEELS" />
      </UiField>
      <UiField label="Code font size">
        <UiNumberInput
          v-model="preferences.codeFontSize"
          label="Code font size"
          v-bind="CODE_FONT_SIZES"
          integer
        />
      </UiField>
      <UiField label="My editor">
        <span class="ui-truncate ui-spacer" :class="{ 'ui-muted': !program }" :data-tooltip="program">{{
          program ?? 'The program that Open in My Editor starts'
        }}</span>
        <UiButton aria-label="Choose my editor" @click="findEditor(true)">Choose…</UiButton>
      </UiField>
    </div>
    <ShortcutList />
  </UiDialog>
</template>

<style scoped>
.general {
  display: grid;
  flex: none;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
</style>
