<script setup lang="ts">
// Apart from the status bar, so that a move of the pointer draws nothing else again.
import { useViewport } from '../app';

const viewport = useViewport();
</script>

<template>
  <span v-if="viewport.cursor">{{ viewport.cursor.map((at) => at.toFixed(2)).join(', ') }}</span>
</template>
