<script setup lang="ts">
import { computed, ref } from 'vue';
import { UiDialog, UiEmptyState, UiSearchInput, UiShortcut } from '../../ui';
import { MENU_NAMES, sortedActions } from '../menus';

const emit = defineEmits<{ close: [] }>();
const query = ref('');

const groups = computed(() =>
  [...MENU_NAMES, undefined]
    .map((name) => ({
      title: name ?? 'Other',
      actions: sortedActions(
        ({ menu, shortcuts, label }) =>
          menu === name &&
          !!shortcuts?.length &&
          `${label} ${shortcuts.join(' ')}`.toLowerCase().includes(query.value.toLowerCase()),
      ),
    }))
    .filter(({ actions }) => actions.length > 0),
);
</script>

<template>
  <UiDialog title="Keyboard Shortcuts" :width="960" :height="700" @close="emit('close')">
    <UiSearchInput v-model="query" class="search" label="Search shortcuts" />
    <div v-if="groups.length > 0" class="scroller" tabindex="0" role="group" aria-label="Shortcuts">
      <div class="columns">
        <div v-for="{ title, actions } in groups" :key="title" class="group">
          <h3>{{ title }}</h3>
          <p v-for="action in actions" :key="action.id" class="line">
            <span class="ui-truncate ui-spacer">{{ action.label.replace('…', '') }}</span>
            <UiShortcut :shortcut="action.shortcuts![0]" />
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
  column-count: 3;
  column-gap: var(--space-6);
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
