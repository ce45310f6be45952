<script setup lang="ts">
import { computed, ref, shallowRef } from 'vue';
import AnimationPreview from '../../shell/assets/AnimationPreview.vue';
import SheetCanvas from '../../shell/assets/SheetCanvas.vue';
import { UiButton, UiCheckbox, UiDialog, UiField, UiTextInput } from '../../kit';
import { framesNamed, NEW_CLIP, type Clip, type ClipSheet } from './clips';

const {
  sheet,
  clips,
  name = undefined,
} = defineProps<{
  sheet: ClipSheet;
  clips: ReadonlyMap<string, Clip>;
  /** Of the clip to change. */
  name?: string;
}>();
const emit = defineEmits<{ close: [saved?: [name: string, clip: Clip]] }>();

const STAGE = [480, 320];

const before = (name !== undefined && clips.get(name)) || NEW_CLIP;
const rateBefore = Number((1 / before.seconds_per_frame).toPrecision(3));
const fit = Math.min(STAGE[0] / sheet.size[0], STAGE[1] / sheet.size[1]);
const zoom = Math.max(0.5, Math.min(16, Math.floor(fit)));
const newName = ref(name ?? (clips.size === 0 ? 'idle' : `clip ${clips.size + 1}`));
const [frames, rate, looping] = [shallowRef(before.frames), ref(rateBefore), ref(before.looping)];
const fault = computed(() => {
  const text = newName.value.trim();
  if (text === '') return 'A clip needs a name.';
  return text !== name && clips.has(text) ? 'There is a clip of that name.' : undefined;
});

function save(): void {
  if (fault.value || frames.value.length === 0) return;
  const seconds =
    rate.value === rateBefore ? before.seconds_per_frame : Number((1 / rate.value).toPrecision(4));
  emit('close', [
    newName.value.trim(),
    { frames: frames.value, seconds_per_frame: seconds, looping: looping.value },
  ]);
}
</script>

<template>
  <UiDialog
    :title="name === undefined ? 'New Clip' : 'Edit Clip'"
    description="Drag over the frames, or Shift-click them in the order they play."
    :width="820"
    @close="emit('close')"
    @submit="save"
  >
    <div class="sides">
      <div class="stage">
        <SheetCanvas
          v-model:selected="frames"
          :url="sheet.url"
          :size="sheet.size"
          :frames="sheet.frames"
          :zoom
          :drawing="false"
        />
      </div>
      <div class="settings">
        <UiField label="Name" :error="fault"><UiTextInput v-model="newName" label="Clip name" /></UiField>
        <AnimationPreview
          v-model:rate="rate"
          :url="sheet.url"
          :size="sheet.size"
          :anchor="sheet.anchor"
          :frames="framesNamed(sheet, frames)"
        />
        <UiCheckbox v-model="looping" label="Loop" />
      </div>
    </div>
    <template #footer>
      <span class="ui-muted ui-truncate ui-spacer">{{ frames.join(', ') || 'No frames chosen' }}</span>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!!fault || frames.length === 0"
        >Save Clip</UiButton
      >
    </template>
  </UiDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: minmax(0, 1fr) 240px;
  gap: var(--space-4);
}
.stage {
  display: flex;
  height: 344px;
  padding: var(--space-3);
  overflow: auto;
  border-radius: var(--radius);
  background: var(--bg-app);
}
.settings {
  --label-width: 48px;
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-2);
}
</style>
