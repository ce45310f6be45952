<script setup lang="ts">
import { computed } from 'vue';
import { useDraft } from './draft';

const props = defineProps<{ name: string; size: number }>();
const draft = useDraft();
const frame = computed(() => draft.byName.value.get(props.name));
</script>

<template>
  <svg
    class="ui-checker"
    :width="size"
    :height="size"
    :viewBox="`0 0 ${frame?.width ?? 1} ${frame?.height ?? 1}`"
    aria-hidden="true"
  >
    <svg
      v-if="frame"
      :width="frame.width"
      :height="frame.height"
      :viewBox="`${frame.x} ${frame.y} ${frame.width} ${frame.height}`"
    >
      <image :href="draft.url" :width="draft.size[0]" :height="draft.size[1]" />
    </svg>
  </svg>
</template>

<style scoped>
svg {
  flex: none;
  image-rendering: pixelated;
}
</style>
