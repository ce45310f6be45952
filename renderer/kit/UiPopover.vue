<script setup lang="ts">
import { PopoverContent, PopoverPortal, PopoverRoot, PopoverTrigger } from 'reka-ui';

const { side = 'bottom', align = 'start' } = defineProps<{
  side?: 'top' | 'right' | 'bottom' | 'left';
  align?: 'start' | 'center' | 'end';
}>();
const open = defineModel<boolean>('open', { default: false });
</script>

<template>
  <PopoverRoot v-model:open="open">
    <PopoverTrigger as-child><slot name="trigger" /></PopoverTrigger>
    <PopoverPortal>
      <PopoverContent class="ui-floating ui-popover" :side :align :side-offset="4" :collision-padding="8">
        <slot :close="() => (open = false)" />
      </PopoverContent>
    </PopoverPortal>
  </PopoverRoot>
</template>

<style>
.ui-popover {
  --bg-input: var(--bg-hover);
  display: flex;
  flex-direction: column;
  gap: var(--space-1);
  max-height: var(--reka-popper-available-height);
  padding: var(--space-2);
  overflow: auto;
}
</style>
