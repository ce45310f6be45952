<script setup lang="ts">
import { Plus, RotateCcw, TriangleAlert, X } from 'lucide-vue-next';
import { computed, onUnmounted, ref } from 'vue';
import {
  confirmDialog,
  formatShortcut,
  preferences,
  search,
  UiButton,
  UiEmptyState,
  UiIconButton,
  UiSearchInput,
  UiShortcut,
} from '../../kit';
import type { Action } from '../../shell/app';
import {
  addShortcut,
  conflicts,
  removeShortcut,
  resetShortcuts,
  shortcutFor,
} from '../../shell/workbench/keys/bindings';
import { MENU_NAMES, sortedActions } from '../../shell/workbench/menus';

const actions = [...MENU_NAMES, undefined].flatMap((name) => sortedActions(({ menu }) => menu === name));
const query = ref('');
/** The id of the action that the next key goes to. */
const recording = ref<string>();

const nameOf = ({ label }: Action): string => label.replace('…', '');
const placeOf = ({ menu, submenu }: Action): string => [menu, submenu].filter(Boolean).join(' › ');
const shown = computed(() =>
  search(actions, query.value, (action) => [
    action.label,
    `${placeOf(action)} ${action.label}`,
    ...(action.shortcuts ?? []).map(formatShortcut),
  ]),
);
const clashes = computed(conflicts);

/** The key that ended a recording. While it is held, it must neither close the dialog nor press the button. */
let held: string | undefined;

function record(event: KeyboardEvent): void {
  const action = actions.find(({ id }) => id === recording.value);
  if (!event.repeat) held = undefined;
  if (!action && event.code !== held) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  const shortcut = action && shortcutFor(event);
  if (!action || shortcut === undefined) return;
  if (event.key !== 'Escape') addShortcut(action, shortcut);
  [recording.value, held] = [undefined, event.code];
}

// Wherever the focus is, and before the dialog hears of it.
const listening = new AbortController();
const options = { capture: true, signal: listening.signal };
addEventListener('keydown', record, options);
addEventListener('pointerdown', () => (recording.value = undefined), options);
onUnmounted(() => listening.abort());

async function resetAll(): Promise<void> {
  const question = { title: 'Reset every shortcut?', message: 'The keys that you chose are forgotten.' };
  if (await confirmDialog({ ...question, confirmLabel: 'Reset' })) preferences.shortcuts = {};
}
</script>

<template>
  <div class="line heading">
    <h3>Shortcuts</h3>
    <UiSearchInput v-model="query" label="Search commands and keys" />
    <UiButton :disabled="Object.keys(preferences.shortcuts).length === 0" @click="resetAll"
      >Reset All</UiButton
    >
  </div>
  <ul v-if="shown.length > 0" aria-label="Shortcuts">
    <li v-for="action in shown" :key="action.id" :aria-label="nameOf(action)">
      <div class="line">
        <span class="ui-truncate">{{ nameOf(action) }}</span>
        <span class="ui-truncate ui-spacer place">{{ placeOf(action) }}</span>
        <span v-if="recording === action.id" class="prompt" role="status">Press the keys, or Esc</span>
        <span v-for="shortcut in action.shortcuts" :key="shortcut" class="key">
          <UiShortcut :shortcut />
          <UiIconButton
            :icon="X"
            small
            :label="`Remove ${formatShortcut(shortcut)}`"
            @click="removeShortcut(action, shortcut)"
          />
        </span>
        <UiIconButton
          :icon="Plus"
          small
          label="Add a shortcut"
          :pressed="recording === action.id"
          @click="recording = action.id"
        />
        <UiIconButton
          :icon="RotateCcw"
          small
          label="Back to the default"
          :class="{ unneeded: !preferences.shortcuts[action.id] }"
          @click="resetShortcuts(action)"
        />
      </div>
      <p
        v-for="other in clashes.get(action.id)"
        :key="other.action.id + other.shortcut"
        class="line clash"
        role="alert"
      >
        <TriangleAlert :size="13" aria-hidden="true" />
        <span class="ui-truncate ui-spacer">
          {{ formatShortcut(other.shortcut) }} is also the key of {{ nameOf(other.action) }}.
        </span>
        <UiButton variant="ghost" @click="removeShortcut(other.action, other.shortcut)"
          >Keep It Only Here</UiButton
        >
      </p>
    </li>
  </ul>
  <UiEmptyState v-else title="No such command" hint="Try part of its name, or its keys." />
</template>

<style scoped>
.line {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  min-height: 28px;
}
.heading {
  flex: none;
  padding-top: var(--space-3);
  border-top: 1px solid var(--border);
}
h3 {
  padding-right: var(--space-3);
  font-size: var(--font-size);
  font-weight: 600;
}
ul {
  min-height: 112px;
  overflow: auto;
  list-style: none;
}
li {
  padding: 0 var(--space-2);
  border-radius: var(--radius);
}
li:hover {
  background: var(--bg-hover);
}
.place {
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
.key {
  display: flex;
  flex: none;
  align-items: center;
}
.prompt {
  flex: none;
  color: var(--accent);
}
.unneeded {
  visibility: hidden;
}
.clash {
  color: var(--warning);
}
</style>
