<script setup lang="ts">
import { Code, FileCode2, Plus, SquareTerminal } from 'lucide-vue-next';
import { computed, defineAsyncComponent, ref } from 'vue';
import { fileKindOf, fileNameOf } from '../../../core/project';
import {
  attempt,
  findAction,
  navigation,
  runAction,
  showError,
  useProblems,
  useProject,
} from '../../shell/app';
import {
  openDialog,
  showContextMenu,
  UiBanner,
  UiButton,
  UiDropdownMenu,
  UiEmptyState,
  UiIconButton,
  type MenuEntry,
} from '../../kit';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import FileTabs from '../../shell/workbench/FileTabs.vue';
import { useConsole } from './console';
import ConsoleOutput from './ConsoleOutput.vue';
import { useScripts } from './store';

const CodeEditor = defineAsyncComponent(() => import('./monaco/CodeEditor.vue'));
const CompareDialog = defineAsyncComponent(() => import('./monaco/CompareDialog.vue'));

const SCRIPTS_OFFERED = 30;

const scripts = useScripts();
const project = useProject();
const problems = useProblems();
const output = useConsole();
const consoleWanted = ref(true);

const tabs = computed(() =>
  scripts.tabs.map((path) => ({ path, dirty: scripts.buffers.get(path)?.dirty ?? false })),
);
const runs = computed(() => (scripts.activePath === undefined ? [] : output.runsFor(scripts.activePath)));
const errors = computed(() =>
  problems.all.filter(
    ({ stack = [] }) => stack.length > 1 && stack.some(({ file }) => file === scripts.activePath),
  ),
);
const hasOutput = computed(() => runs.value.length + errors.value.length > 0);

function scriptMenu(): MenuEntry[] {
  const paths = project.authored.filter((path) => fileKindOf(path) === 'script' && !path.endsWith('.d.ts'));
  return [
    ...paths
      .slice(0, SCRIPTS_OFFERED)
      .map((path) => ({ label: path, icon: FileCode2, run: () => navigation.showCode.emit({ path }) })),
    '-',
    'view.quickOpen',
    'builder.new',
  ];
}

/** The focus goes to the text, unless the arrow keys are stepping through the tabs. */
function activate(path: string): void {
  const stepping = document.activeElement?.role === 'tab';
  (stepping ? scripts.open(path) : scripts.goTo({ path })).catch(showError);
}

function close(path: string): void {
  scripts.close(path).catch(showError);
}

function showTabMenu(event: MouseEvent, path: string): void {
  const disabled = !scripts.buffers.get(path)?.dirty;
  showContextMenu(event, [
    { label: 'Save', disabled, run: () => attempt('scripts.save', { path }) },
    { label: 'Revert to Saved', disabled, run: () => attempt('scripts.discard', { path }) },
    '-',
    { label: 'Show in Assets', run: () => navigation.showAsset.emit(path) },
    { label: 'Close', run: () => close(path) },
  ]);
}

async function resolve(path: string, keep: 'mine' | 'disk' | undefined): Promise<void> {
  if (keep) await attempt('scripts.resolve', { path, keep });
}

async function compare(path: string): Promise<void> {
  await resolve(path, await openDialog<'mine' | 'disk'>(CompareDialog, { path }));
}
</script>

<template>
  <div v-if="scripts.active" class="code">
    <div class="bar">
      <FileTabs
        label="Scripts"
        :tabs
        :active="scripts.activePath"
        @activate="activate"
        @close="close"
        @menu="showTabMenu"
      />
      <UiDropdownMenu :items="scriptMenu"><UiIconButton :icon="Plus" label="Open a script" /></UiDropdownMenu>
      <span class="ui-spacer" />
      <ActionButton v-if="findAction('builder.stop')?.enabled?.()" action="builder.stop" />
      <ActionButton action="builder.rebuild" />
      <ActionButton action="builder.pause" />
      <ActionButton action="code.openInOwnEditor" />
      <UiIconButton
        v-if="hasOutput"
        :icon="SquareTerminal"
        label="Show console output"
        :pressed="consoleWanted"
        @click="consoleWanted = !consoleWanted"
      />
    </div>
    <UiBanner v-if="scripts.active.diskText !== undefined" kind="warning" class="banner">
      Another program changed {{ fileNameOf(scripts.active.path) }}, and you have unsaved edits.
      <template #actions>
        <UiButton @click="compare(scripts.active.path)">Compare</UiButton>
        <UiButton @click="resolve(scripts.active.path, 'mine')">Keep Mine</UiButton>
        <UiButton @click="resolve(scripts.active.path, 'disk')">Take Theirs</UiButton>
      </template>
    </UiBanner>
    <UiBanner v-else-if="scripts.active.missing" kind="warning" class="banner"
      >The file is gone from the disk. Saving writes it again.</UiBanner
    >
    <div class="panes">
      <div class="editor"><CodeEditor /></div>
      <ConsoleOutput v-if="consoleWanted && hasOutput" class="output" :runs :errors />
    </div>
  </div>
  <UiEmptyState
    v-else
    :icon="Code"
    title="No script is open"
    hint="Select an entity with a builder to edit its code. The scene follows as you type."
  >
    <UiButton
      :icon="Plus"
      :disabled="findAction('builder.new')?.enabled?.() === false"
      @click="runAction('builder.new')"
      >New Builder</UiButton
    >
    <UiDropdownMenu :items="scriptMenu"><UiButton :icon="FileCode2">Open a Script</UiButton></UiDropdownMenu>
  </UiEmptyState>
</template>

<style scoped>
.code {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.bar {
  --control-height: 22px;
  display: flex;
  gap: 2px;
  padding: var(--space-1) var(--space-1) 2px;
}
.banner {
  margin: 2px var(--space-1);
}
.panes {
  display: flex;
  flex: 1;
  min-height: 0;
}
.editor {
  position: relative;
  flex: 1;
  min-width: 0;
}
.output {
  width: clamp(180px, 32%, 440px);
}
</style>
