<script setup lang="ts">
import { computed } from 'vue';
import AssetThumbnail from '../assets/AssetThumbnail.vue';
import { framesOf, resolveAsset } from './side-files';

const { texture } = defineProps<{ texture: string }>();
const asset = computed(() => resolveAsset(texture));
const rect = computed(() =>
  asset.value?.frame === undefined ? undefined : framesOf(asset.value.path)?.get(asset.value.frame),
);
</script>

<template>
  <AssetThumbnail v-if="asset" class="ui-checker" :path="asset.path" :size="22" :rect />
</template>
