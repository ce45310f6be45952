<script setup lang="ts">
import { DropdownMenuContent, DropdownMenuPortal, DropdownMenuRoot, DropdownMenuTrigger } from 'reka-ui';
import MenuItems from './MenuItems.vue';
import type { MenuEntry } from './menus';

const { align = 'start' } = defineProps<{
  items: readonly MenuEntry[] | (() => readonly MenuEntry[]);
  align?: 'start' | 'center' | 'end';
}>();
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger as-child><slot /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="ui-floating ui-menu" :align :side-offset="4" :collision-padding="8" loop>
        <MenuItems :entries="items" />
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
