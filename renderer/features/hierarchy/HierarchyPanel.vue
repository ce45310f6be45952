<script setup lang="ts">
import { ChevronsDownUp, ListTree, Plus } from 'lucide-vue-next';
import { useTemplateRef } from 'vue';
import { UiDropdownMenu, UiEmptyState, UiIconButton, UiPanel, UiSearchInput } from '../../kit';
import { addMenu } from '../../shell/workbench/menus';
import { canEdit } from './add-actions';
import EntityTree from './EntityTree.vue';
import { useHierarchy } from './store';

const hierarchy = useHierarchy();
const list = useTemplateRef('list');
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
      <UiIconButton :icon="ChevronsDownUp" label="Collapse all" @click="hierarchy.setAllExpanded(false)" />
      <UiDropdownMenu :items="addMenu" align="end"
        ><UiIconButton :icon="Plus" label="Add entity" :disabled="!canEdit()"
      /></UiDropdownMenu>
    </template>
    <EntityTree v-if="hierarchy.tree && canEdit()" ref="list" :tree="hierarchy.tree" />
    <UiEmptyState
      v-else
      :icon="ListTree"
      title="No scene is open"
      hint="Open one from Assets to see its entities."
    />
  </UiPanel>
</template>
