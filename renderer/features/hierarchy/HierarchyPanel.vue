<script setup lang="ts">
import { ChevronsDownUp, ListTree, Plus } from 'lucide-vue-next';
import { computed, shallowRef, useTemplateRef, watch } from 'vue';
import { UiDropdownMenu, UiEmptyState, UiIconButton, UiPanel, UiSearchInput } from '../../kit';
import { onDocumentChanged, useGivenDocument, type EditorDocument } from '../../shell/app';
import { addMenu } from '../../shell/workbench/menus';
import EntityTree from './EntityTree.vue';
import { entityFilter } from './search';
import { useHierarchy } from './store';
import { TreeRows } from './tree-rows';

const hierarchy = useHierarchy();
const list = useTemplateRef('list');
const given = useGivenDocument();
const document = computed(() => (given.value?.failure ? undefined : given.value));
const tree = shallowRef<TreeRows>();
const folds = new WeakMap<EditorDocument, Map<string, boolean>>();

// Both at once, so that no row ever names an entity that is gone.
watch(
  [document, () => hierarchy.query],
  ([shown, query]) => {
    if (shown && !folds.has(shown)) folds.set(shown, new Map());
    tree.value = shown && new TreeRows(shown.world, folds.get(shown)!, entityFilter(query));
  },
  { immediate: true, flush: 'sync' },
);
onDocumentChanged(
  () => document.value,
  (changes) => tree.value?.apply(changes),
);
watch([document, () => hierarchy.query], () => (hierarchy.renaming = undefined), { flush: 'sync' });
</script>

<template>
  <UiPanel>
    <template #toolbar>
      <UiSearchInput
        v-model="hierarchy.query"
        label="Search entities"
        data-tooltip="By name or id, or by component as in has:sprite"
        @keydown.down.prevent="list?.enter()"
        @keydown.enter.prevent="list?.enter()"
      />
      <UiIconButton :icon="ChevronsDownUp" label="Collapse all" @click="tree?.setAllExpanded(false)" />
      <UiDropdownMenu :items="addMenu" align="end"
        ><UiIconButton :icon="Plus" label="Add entity" :disabled="!document"
      /></UiDropdownMenu>
    </template>
    <EntityTree v-if="document && tree" ref="list" :document :tree />
    <UiEmptyState
      v-else
      :icon="ListTree"
      title="No scene is open"
      hint="Open one from Assets to see its entities."
    />
  </UiPanel>
</template>
