<script setup lang="ts">
import MergeDialog from './MergeDialog.vue';
import { useMerge } from './store';

const merge = useMerge();
</script>

<template>
  <MergeDialog v-if="merge.pending" :key="merge.pending.path" :merge="merge.pending" />
</template>
