<script setup lang="ts">
import { computed } from 'vue';
import type { DraggedAsset } from '../app';
import AssetThumbnail from '../assets/AssetThumbnail.vue';
import { framesOf } from '../assets/side-files';

const { image } = defineProps<{ image: DraggedAsset }>();
const rect = computed(() => (image.frame === undefined ? undefined : framesOf(image.path)?.get(image.frame)));
</script>

<template>
  <AssetThumbnail class="ui-checker" :path="image.path" :size="22" :rect />
</template>
