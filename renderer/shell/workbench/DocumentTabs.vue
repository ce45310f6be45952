<script setup lang="ts">
import { FileWarning, Plus } from 'lucide-vue-next';
import { computed } from 'vue';
import { attempt, navigation, runAction, shortcutOf, useDocuments } from '../app';
import { iconOf } from '../assets/kinds';
import { showContextMenu, UiIconButton } from '../../kit';
import FileTabs from './FileTabs.vue';
import { commitTyping } from './keys/focus';

const documents = useDocuments();
const tabs = computed(() =>
  documents.all.map(({ path, dirty, failure }) => ({
    path,
    dirty,
    icon: failure ? FileWarning : iconOf(path),
  })),
);

function activate(path: string): void {
  commitTyping();
  const document = documents.all.find((other) => other.path === path)?.id;
  if (document !== undefined) void attempt('document.activate', { document });
}

async function close(paths: readonly string[]): Promise<void> {
  for (const path of paths) await runAction('file.close', path);
}

function showMenu(event: MouseEvent, path: string): void {
  const others = documents.all.map((other) => other.path).filter((other) => other !== path);
  showContextMenu(event, [
    { label: 'Close', run: () => close([path]) },
    { label: 'Close Others', disabled: others.length === 0, run: () => close(others) },
    '-',
    { label: 'Show in Assets', run: () => navigation.showAsset.emit(path) },
  ]);
}
</script>

<template>
  <FileTabs
    label="Documents"
    :tabs
    :active="documents.active?.path"
    @activate="activate"
    @close="close([$event])"
    @menu="showMenu"
  />
  <UiIconButton
    :icon="Plus"
    label="Add a scene"
    :shortcut="shortcutOf('file.newScene')"
    @click="runAction('file.newScene')"
  />
</template>
