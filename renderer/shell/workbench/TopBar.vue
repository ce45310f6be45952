<script setup lang="ts">
import { ChevronDown, Flame, Moon, Redo2, Search, Sun, Undo2 } from 'lucide-vue-next';
import { computed } from 'vue';
import { contributions, findAction, runAction, shortcutOf, useDocuments, useProject } from '../app';
import { theme, themePreference, UiButton, UiDropdownMenu, UiIconButton, UiShortcut } from '../../kit';
import DocumentTabs from './DocumentTabs.vue';
import { mainMenu } from './menus';

const project = useProject();
const documents = useDocuments();
const toolbar = contributions('toolbar');
const paletteKey = computed(() => findAction('view.commandPalette')?.shortcuts?.at(-1));
</script>

<template>
  <header class="top-bar">
    <div class="side">
      <UiDropdownMenu :items="mainMenu">
        <UiButton variant="ghost" class="project" aria-label="Main menu">
          <Flame :size="16" color="var(--accent)" fill="var(--accent)" aria-hidden="true" />
          <span class="ui-truncate">{{ project.name ?? 'Kiln' }}</span>
          <ChevronDown :size="12" class="ui-muted" aria-hidden="true" />
        </UiButton>
      </UiDropdownMenu>
      <DocumentTabs v-if="project.name !== undefined" />
    </div>
    <div class="middle">
      <template v-if="project.name !== undefined">
        <component :is="item" v-for="(item, index) in toolbar" :key="index" />
      </template>
    </div>
    <div class="side end">
      <template v-if="project.name !== undefined">
        <UiIconButton
          :icon="Undo2"
          label="Undo"
          :shortcut="shortcutOf('edit.undo')"
          :data-tooltip="`Undo ${documents.active?.undoLabel ?? ''}`"
          :disabled="documents.active?.undoLabel === undefined"
          @click="runAction('edit.undo')"
        />
        <UiIconButton
          :icon="Redo2"
          label="Redo"
          :shortcut="shortcutOf('edit.redo')"
          :data-tooltip="`Redo ${documents.active?.redoLabel ?? ''}`"
          :disabled="documents.active?.redoLabel === undefined"
          @click="runAction('edit.redo')"
        />
        <span class="ui-divider" />
      </template>
      <UiButton
        variant="ghost"
        :icon="Search"
        aria-label="Commands"
        @click="runAction('view.commandPalette')"
      >
        Commands <UiShortcut v-if="paletteKey" :shortcut="paletteKey" />
      </UiButton>
      <UiIconButton
        :icon="theme === 'dark' ? Sun : Moon"
        :label="theme === 'dark' ? 'Use the light theme' : 'Use the dark theme'"
        @click="themePreference = theme === 'dark' ? 'light' : 'dark'"
      />
    </div>
  </header>
</template>

<style scoped>
.top-bar {
  --control-height: 28px;
  display: grid;
  /* The middle stays centred until the tabs need its place. */
  grid-template-columns: minmax(0, max-content) minmax(var(--space-3), 1fr) auto;
  align-items: center;
  height: 40px;
  padding: 0 var(--space-1);
}
.side,
.middle {
  display: flex;
  align-items: center;
  gap: 2px;
}
.side:first-child {
  min-width: calc(50vw - 130px);
  max-width: calc(100vw - 560px);
}
.middle {
  gap: var(--space-2);
  padding: 0 var(--space-3);
}
.top-bar .project {
  max-width: 220px;
  padding: 0 var(--space-2);
  color: var(--text);
  font-weight: 600;
}
</style>
