<script setup lang="ts">
// The selected image, larger. A sliced one plays its frames while the pointer is over it.
import { Grid2x2, Shapes } from 'lucide-vue-next';
import { computed, ref, watch, watchEffect } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { fileNameOf } from '../../../core/project';
import { runAction, useProject } from '../../shell/app';
import { countOf, UiButton, UiIconButton } from '../../kit';
import AssetThumbnail from '../../shell/assets/AssetThumbnail.vue';
import { loadImage } from '../../shell/assets/previews';
import { framesOf } from '../../shell/assets/side-files';
import AssetDetails from './AssetDetails.vue';

const props = defineProps<{ path: string; frame?: string }>();

const FRAME_MS = 125;

const project = useProject();
const facts = ref<{ size?: string; fault?: string }>({});
const playing = ref(false);
const tick = ref(0);

const frames = computed(() => framesOf(props.path));
const rect = computed(() => {
  if (props.frame !== undefined) return frames.value?.get(props.frame);
  return playing.value && frames.value
    ? [...frames.value.values()][tick.value % frames.value.size]
    : undefined;
});

watch(
  () => project.urlOf(props.path),
  async (url) => {
    const found = await loadImage(props.path).then(
      ({ width, height }) => ({ size: `${width} × ${height}` }),
      (error: unknown) => ({ fault: toProblem(error).message }),
    );
    if (url === project.urlOf(props.path)) facts.value = found;
  },
  { immediate: true },
);

watchEffect((onCleanup) => {
  if (!playing.value) return;
  const timer = setInterval(() => tick.value++, FRAME_MS);
  onCleanup(() => clearInterval(timer));
});
</script>

<template>
  <AssetDetails label="Selected image" @pointerenter="playing = true" @pointerleave="playing = false">
    <template #lead><AssetThumbnail class="ui-checker" :path :rect :size="48" /></template>
    <span class="ui-truncate">{{ frame ?? fileNameOf(path) }}</span>
    <span v-if="facts.fault" class="ui-error">{{ facts.fault }}</span>
    <template v-else>
      <span class="ui-muted ui-truncate">{{ facts.size }}</span>
      <span v-if="frames" class="ui-muted ui-truncate">{{ countOf(frames.size, 'frame') }}</span>
    </template>
    <template #actions>
      <UiIconButton
        v-if="frames"
        :icon="Shapes"
        label="Edit tile properties"
        @click="runAction('tileset.open', path)"
      />
      <UiButton v-if="!facts.fault" :icon="Grid2x2" @click="runAction('assets.slice', path)">Slice</UiButton>
    </template></AssetDetails
  >
</template>
