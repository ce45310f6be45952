<script setup lang="ts">
// Everything that floats above the window. Mounted once.
import ContextMenuHost from './ContextMenuHost.vue';
import { openDialogs } from './dialogs';
import ToastHost from './ToastHost.vue';
import TooltipHost from './TooltipHost.vue';
</script>

<template>
  <component
    :is="dialog.component"
    v-for="dialog in openDialogs"
    :key="dialog.id"
    v-bind="dialog.props"
    @close="dialog.close"
  />
  <ContextMenuHost />
  <ToastHost />
  <TooltipHost />
</template>
