<script setup lang="ts">
// The selected sound: its wave, its length, and a button to hear it.
import { Play, Square } from 'lucide-vue-next';
import { computed, onUnmounted, ref, shallowRef, watch } from 'vue';
import { fileNameOf } from '../../../core/project';
import { UiIconButton } from '../../kit';
import { useProject } from '../../shell/app';
import { bytesOf } from '../../shell/assets/previews';
import AssetDetails from './AssetDetails.vue';

const { path } = defineProps<{ path: string }>();

const BARS = 64;
const project = useProject();
const clip = shallowRef<AudioBuffer>();
const broken = ref(false);
const speaker = shallowRef<AudioContext>();

const wave = computed(() => {
  const samples = clip.value?.getChannelData(0) ?? new Float32Array();
  const size = Math.ceil(samples.length / BARS);
  return Array.from({ length: BARS }, (_, bar) => {
    const peak = samples
      .subarray(bar * size, (bar + 1) * size)
      .reduce((most, one) => Math.max(most, Math.abs(one)), 0.03);
    return `M${bar + 0.5} ${-peak}V${peak}`;
  }).join('');
});

function stop(): void {
  void speaker.value?.close();
  speaker.value = undefined;
}

function play(): void {
  const context = (speaker.value = new AudioContext());
  const source = new AudioBufferSourceNode(context, { buffer: clip.value });
  source.onended = () => context === speaker.value && stop();
  source.connect(context.destination);
  source.start();
}

watch(
  () => project.urlOf(path),
  async (url) => {
    stop();
    [clip.value, broken.value] = [undefined, false];
    const decoded = await bytesOf(path)
      .then((bytes) => new OfflineAudioContext(2, 1, 48_000).decodeAudioData(new Uint8Array(bytes).buffer))
      .catch(() => undefined);
    if (url === project.urlOf(path)) [clip.value, broken.value] = [decoded, !decoded];
  },
  { immediate: true },
);
onUnmounted(stop);
</script>

<template>
  <AssetDetails label="Selected sound">
    <template #lead>
      <UiIconButton
        :icon="speaker ? Square : Play"
        :label="speaker ? 'Stop the sound' : 'Play the sound'"
        :disabled="!clip"
        @click="speaker ? stop() : play()"
      />
    </template>
    <span class="ui-truncate"
      >{{ fileNameOf(path)
      }}<span v-if="clip" class="ui-muted"> · {{ clip.duration.toFixed(1) }} s</span></span
    >
    <span v-if="broken" class="ui-error">It is damaged, or not a WAV, Ogg or MP3 file.</span>
    <svg v-else :viewBox="`0 -1 ${BARS} 2`" preserveAspectRatio="none" aria-hidden="true">
      <path :d="wave" />
    </svg>
  </AssetDetails>
</template>

<style scoped>
svg {
  width: 100%;
  height: 28px;
  stroke: var(--accent);
  stroke-width: 0.6;
}
</style>
