<script setup lang="ts">
import { Box } from 'lucide-vue-next';
import { computed, shallowRef, watch } from 'vue';
import { useProject } from '../app';
import AssetThumbnail from './AssetThumbnail.vue';
import { pictureOfPrefab, type Picture } from './prefab-picture';
import { SETTLE_MS } from './previews';

const props = defineProps<{ path: string }>();

const project = useProject();
const url = computed(() => project.urlOf(props.path));
const picture = shallowRef<Picture>();

watch(
  url,
  (_now, _before, onCleanup) => {
    let current = true;
    picture.value = undefined;
    const timer = setTimeout(async () => {
      // A broken prefab keeps the plain icon, and says what is wrong when it is opened or placed.
      const found = await pictureOfPrefab(props.path).catch(() => undefined);
      if (current) picture.value = found;
    }, SETTLE_MS);
    onCleanup(() => {
      current = false;
      clearTimeout(timer);
    });
  },
  { immediate: true },
);
</script>

<template>
  <span class="prefab-thumbnail" aria-hidden="true">
    <AssetThumbnail v-if="picture" :path="picture.path" :rect="picture.rect" :size="20" />
    <Box :size="picture ? 10 : 15" :class="{ corner: picture }" />
  </span>
</template>

<style scoped>
.prefab-thumbnail {
  position: relative;
  display: grid;
  flex: none;
  place-items: center;
  width: 20px;
  color: var(--prefab);
}
.corner {
  position: absolute;
  right: -3px;
  bottom: -1px;
  border-radius: 50%;
  background: var(--bg-panel);
}
</style>
