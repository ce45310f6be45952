<script setup lang="ts">
import { computed, ref } from 'vue';
import { search, UiDialog, UiEmptyState, UiSearchInput, UiShortcut } from '../../../kit';
import { MENU_NAMES, sortedActions } from '../menus';

interface Line {
  readonly label: string;
  readonly shortcut: string;
}

/** What the pointer does, which the action table does not know. */
const GESTURES: readonly Line[] = [
  { label: 'Pan', shortcut: 'Space drag' },
  { label: 'Zoom at the cursor', shortcut: 'Wheel' },
  { label: 'Add to the selection', shortcut: 'Shift+Click' },
  { label: 'Move a copy', shortcut: 'Alt+Drag' },
  { label: 'Keep to one axis', shortcut: 'Shift+Drag' },
  { label: 'Reverse snapping', shortcut: 'Ctrl+Drag' },
  { label: 'Paint or stamp at the pointer', shortcut: 'Enter' },
  { label: 'Cancel a drag', shortcut: 'Esc' },
];

const emit = defineEmits<{ close: [] }>();
const query = ref('');

const linesByTitle = new Map<string, readonly Line[]>([['In the viewport', GESTURES]]);
for (const name of [...MENU_NAMES, undefined]) {
  for (const { label, submenu, shortcuts } of sortedActions(({ menu }) => menu === name)) {
    if (!shortcuts?.length) continue;
    const title = submenu ?? name ?? 'Other';
    linesByTitle.set(title, [
      ...(linesByTitle.get(title) ?? []),
      { label: label.replace('…', ''), shortcut: shortcuts[0] },
    ]);
  }
}

const groups = computed(() => {
  return [...linesByTitle]
    .map(([title, lines]) => ({
      title,
      lines: search(lines, query.value, ({ label, shortcut }) => [label, shortcut]),
    }))
    .filter(({ lines }) => lines.length > 0);
});
</script>

<template>
  <UiDialog title="Keyboard Shortcuts" :width="1120" :height="760" @close="emit('close')">
    <UiSearchInput v-model="query" class="search" label="Search shortcuts" />
    <div v-if="groups.length > 0" class="scroller" tabindex="0" role="group" aria-label="Shortcuts">
      <div class="columns">
        <div v-for="{ title, lines } in groups" :key="title" class="group">
          <h3>{{ title }}</h3>
          <p v-for="{ label, shortcut } in lines" :key="label" class="line">
            <span class="ui-truncate ui-spacer">{{ label }}</span>
            <UiShortcut :shortcut />
          </p>
        </div>
      </div>
    </div>
    <UiEmptyState
      v-else
      title="No such shortcut"
      hint="The command palette also lists the commands that have none."
    />
  </UiDialog>
</template>

<style scoped>
.search {
  flex: none;
}
.scroller {
  overflow: auto;
}
.columns {
  column-count: 4;
  column-gap: var(--space-5);
}
.group {
  padding-bottom: var(--space-3);
}
h3 {
  padding: var(--space-1) 0;
  color: var(--accent);
  font-size: var(--font-size);
  font-weight: 600;
  break-after: avoid;
}
.line {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  height: var(--row-height);
  break-inside: avoid;
}
</style>
