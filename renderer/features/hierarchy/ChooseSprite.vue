<script setup lang="ts">
// First an image and then, if it has a sheet, one of its frames.
import { ref } from 'vue';
import type { DraggedAsset } from '../../shell/app';
import { loadFrames } from '../../shell/assets/side-files';
import { fileItems, frameItems, PickerList, searchIn } from '../../shell/fields';
import { UiDialog } from '../../kit';

const emit = defineEmits<{ close: [asset?: DraggedAsset] }>();
const image = ref<string>();
const images = searchIn(() => fileItems('texture'));
const frames = searchIn(() => frameItems(image.value));

async function pick(value: string): Promise<void> {
  const path = image.value ?? value;
  if (image.value !== undefined) emit('close', { path, frame: value });
  else if ((await loadFrames(path))?.size) image.value = value;
  else emit('close', { path });
}
</script>

<template>
  <UiDialog
    :title="image === undefined ? 'Add Sprite' : 'Choose a Frame'"
    :width="380"
    @close="emit('close')"
  >
    <PickerList
      :label="image === undefined ? 'images' : 'frames'"
      :source="image === undefined ? images : frames"
      empty="The project has no images yet. Drag some into Assets."
      @pick="pick"
    />
  </UiDialog>
</template>
