<script setup lang="ts">
// A search field over a list, for the command palette and quick-open. Closes with the chosen item.
import { Search } from 'lucide-vue-next';
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui';
import { computed, ref, useId, useTemplateRef, watch } from 'vue';
import { UiList, UiShortcut } from '../../../kit';
import { fuzzyFilter } from './fuzzy';
import type { PickerItem } from './picker';

const props = defineProps<{ title: string; placeholder: string; items: readonly PickerItem[] }>();
const emit = defineEmits<{ close: [item?: PickerItem] }>();

const ROW_HEIGHT = 30;
const ROWS_SHOWN = 12;

const listId = useId();
const list = useTemplateRef('list');
const query = ref('');
const active = ref(0);
const matches = computed(() => {
  const found = fuzzyFilter(props.items, query.value, (item) => item.searchText);
  return [...found.filter((item) => !item.disabled), ...found.filter((item) => item.disabled)];
});
watch(query, () => (active.value = 0));

function move(by: number): void {
  const count = matches.value.length;
  if (count > 0) active.value = (active.value + by + count) % count;
}

function choose(item: PickerItem | undefined): void {
  if (item && !item.disabled) emit('close', item);
}
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="ui-scrim" />
      <DialogContent class="ui-floating picker-dialog" :aria-describedby="undefined">
        <DialogTitle class="ui-visually-hidden">{{ title }}</DialogTitle>
        <div class="field">
          <Search :size="16" class="ui-muted" aria-hidden="true" />
          <input
            v-model="query"
            role="combobox"
            aria-expanded="true"
            :aria-label="title"
            :aria-controls="listId"
            :aria-activedescendant="list?.rowId(active)"
            :placeholder
            spellcheck="false"
            @keydown.down.prevent="move(1)"
            @keydown.up.prevent="move(-1)"
            @keydown.enter.prevent="choose(matches[active])"
          />
        </div>
        <div class="results">
          <UiList
            v-if="matches.length > 0"
            :id="listId"
            ref="list"
            v-slot="{ item }"
            v-model:active="active"
            label="Results"
            tabindex="-1"
            :items="matches"
            :row-height="ROW_HEIGHT"
            :row-props="
              (item) => ({
                'aria-label': item.label,
                'aria-disabled': item.disabled,
                onClick: () => choose(item),
              })
            "
            :style="{ height: `${Math.min(matches.length, ROWS_SHOWN) * ROW_HEIGHT}px` }"
            @mousedown.prevent
          >
            <span class="icon ui-muted"><component :is="item.icon" v-if="item.icon" :size="15" /></span>
            <span class="ui-truncate">{{ item.label }}</span>
            <span class="ui-truncate ui-spacer detail">{{ item.detail }}</span>
            <UiShortcut v-if="item.shortcut" :shortcut="item.shortcut" />
          </UiList>
          <p v-else class="ui-muted nothing" role="status">Nothing matches. Try fewer letters.</p>
        </div>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.picker-dialog {
  position: fixed;
  inset: 72px 0 auto;
  width: min(580px, 90vw);
  margin: 0 auto;
}
</style>

<style scoped>
.field {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding: 0 var(--space-3);
  border-bottom: 1px solid var(--bg-active);
}
input {
  flex: 1;
  height: 44px;
  border: 0;
  outline: none;
  background: none;
  font-size: var(--font-size-large);
}
.results {
  padding: var(--space-1);
}
.results :deep(.ui-row) {
  gap: var(--space-2);
  border-radius: var(--radius);
}
.results :deep([aria-disabled='true']) {
  opacity: 0.45;
}
.icon {
  display: flex;
  flex: none;
  width: 16px;
}
.detail {
  color: var(--text-faint);
}
.nothing {
  padding: var(--space-3);
}
</style>
