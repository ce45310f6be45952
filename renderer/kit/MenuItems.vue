<script setup lang="ts">
import { Check, ChevronRight } from 'lucide-vue-next';
import {
  DropdownMenuCheckboxItem,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuSeparator,
  DropdownMenuSub,
  DropdownMenuSubContent,
  DropdownMenuSubTrigger,
} from 'reka-ui';
import { computed } from 'vue';
import { resolveMenu, runMenuItem, type MenuEntry } from './menus';
import { formatShortcut } from './shortcuts';

const props = defineProps<{ entries: readonly MenuEntry[] | (() => readonly MenuEntry[]) }>();
const items = computed(() =>
  resolveMenu(typeof props.entries === 'function' ? props.entries() : props.entries),
);
</script>

<template>
  <template v-for="(item, index) in items" :key="index">
    <DropdownMenuSeparator v-if="item === '-'" class="ui-menu-separator" />
    <DropdownMenuSub v-else-if="item.children">
      <DropdownMenuSubTrigger class="ui-menu-item" :disabled="item.disabled">
        <span class="ui-menu-icon"><component :is="item.icon" v-if="item.icon" :size="14" /></span>
        <span class="ui-truncate ui-spacer">{{ item.label }}</span>
        <ChevronRight :size="14" />
      </DropdownMenuSubTrigger>
      <DropdownMenuPortal>
        <DropdownMenuSubContent class="ui-floating ui-menu" :side-offset="4" :align-offset="-4">
          <MenuItems :entries="item.children" />
        </DropdownMenuSubContent>
      </DropdownMenuPortal>
    </DropdownMenuSub>
    <component
      :is="item.checked === undefined ? DropdownMenuItem : DropdownMenuCheckboxItem"
      v-else
      class="ui-menu-item"
      :class="{ danger: item.danger }"
      :model-value="item.checked"
      :disabled="item.disabled"
      @select="runMenuItem(item)"
    >
      <span class="ui-menu-icon">
        <Check v-if="item.checked" :size="14" />
        <component :is="item.icon" v-else-if="item.icon" :size="14" />
      </span>
      <span class="ui-truncate ui-spacer">{{ item.label }}</span>
      <span v-if="item.shortcut" class="ui-menu-shortcut" aria-hidden="true">{{
        formatShortcut(item.shortcut)
      }}</span>
    </component>
  </template>
</template>

<!-- Not scoped: menus are teleported, and their items are not this component's own elements. -->
<style>
.ui-menu-item {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  height: 26px;
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  outline: none;
}
.ui-menu-item[data-highlighted],
.ui-menu-item[data-state='open'] {
  background: var(--bg-active);
}
.ui-menu-item[data-disabled] {
  opacity: 0.4;
}
.ui-menu-item.danger {
  color: var(--danger);
}
.ui-menu-icon {
  display: flex;
  flex: none;
  width: 14px;
  opacity: 0.75;
}
.ui-menu-shortcut {
  margin-left: var(--space-4);
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
.ui-menu-separator {
  height: 1px;
  margin: var(--space-1);
  background: var(--bg-active);
}
</style>
