<script setup lang="ts">
import { DropdownMenuContent, DropdownMenuPortal, DropdownMenuRoot, DropdownMenuTrigger } from 'reka-ui';
import MenuItems from './MenuItems.vue';
import { contextMenu } from './menus';

let opener: Element | null | undefined;

function close(): void {
  opener = contextMenu.value?.opener;
  contextMenu.value = undefined;
}

function restoreFocus(event: Event): void {
  event.preventDefault();
  if (document.activeElement === document.body && opener instanceof HTMLElement) opener.focus();
}
</script>

<template>
  <DropdownMenuRoot
    v-if="contextMenu"
    :key="`${contextMenu.x},${contextMenu.y}`"
    open
    :modal="false"
    @update:open="close"
  >
    <DropdownMenuTrigger
      as="span"
      aria-label="Context menu"
      aria-hidden="true"
      :style="{ position: 'fixed', left: `${contextMenu.x}px`, top: `${contextMenu.y}px` }"
    />
    <DropdownMenuPortal>
      <DropdownMenuContent
        class="ui-floating ui-menu"
        side="right"
        align="start"
        :side-offset="2"
        :collision-padding="8"
        loop
        @close-auto-focus="restoreFocus"
        @contextmenu.prevent
      >
        <MenuItems :entries="contextMenu.entries" />
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>
