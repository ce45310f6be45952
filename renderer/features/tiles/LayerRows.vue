<script setup lang="ts">
// The scene's layers, the foremost on top. Drag a row to reorder, and double-click it to rename.
import {
  ArrowDown,
  ArrowUp,
  ChevronDown,
  Eye,
  EyeOff,
  Grid3x3,
  Lock,
  LockOpen,
  Shapes,
  WandSparkles,
} from 'lucide-vue-next';
import { nextTick, ref, useTemplateRef, watch, type Component } from 'vue';
import { isRuleLayer } from '../../../core/build/rule-layers/layer';
import { tilemap } from '../../../core/components';
import { displayName, type Entity } from '../../../core/world';
import { attempt, showError, useDocuments } from '../../shell/app';
import { showContextMenu, UiDropdownMenu, UiIconButton, UiTextInput, type MenuEntry } from '../../kit';
import ActionButton from '../../shell/workbench/ActionButton.vue';
import { useLayers } from './layer-list';

const [documents, layers] = [useDocuments(), useLayers()];
const list = useTemplateRef('list');
const renaming = ref<string>();
const dragged = ref<Entity>();
const over = ref<number>();

const on = ({ id }: Entity): { document: number; entities: string[] } => ({
  document: documents.activeId!,
  entities: [id!],
});
const move = (layer: Entity, row: number): unknown => layers.move(layer, row).catch(showError);

function iconOf(layer: Entity): Component {
  return isRuleLayer(layer) ? WandSparkles : tilemap.type in layer.components ? Grid3x3 : Shapes;
}

/** An imported layer that was invisible is disabled, and showing it means enabling it. */
function toggle(layer: Entity, flag: 'hidden' | 'locked'): void {
  const enables = flag === 'hidden' && layer.disabled;
  void attempt('edit.setFlag', {
    ...on(layer),
    flag: enables ? 'disabled' : flag,
    value: !enables && !layer.editor[flag],
  });
}

async function rename({ id }: Entity): Promise<void> {
  renaming.value = id;
  await nextTick();
  list.value?.querySelector('input')?.select();
}

async function remove(layer: Entity, row: number): Promise<void> {
  const next = layers.all[row + 1] ?? layers.all[row - 1];
  if (next && layer.id === layers.current?.id) layers.choose(next.id!);
  await attempt('edit.delete', on(layer));
}

function menuOf(layer: Entity, row: number): MenuEntry[] {
  return [
    { label: 'Rename', shortcut: 'F2', run: () => rename(layer) },
    {
      label: 'Move Up',
      icon: ArrowUp,
      shortcut: 'Ctrl+ArrowUp',
      disabled: row === 0,
      run: () => move(layer, row - 1),
    },
    {
      label: 'Move Down',
      icon: ArrowDown,
      shortcut: 'Ctrl+ArrowDown',
      disabled: row === layers.all.length - 1,
      run: () => move(layer, row + 1),
    },
    '-',
    { label: 'Delete Layer', danger: true, run: () => remove(layer, row) },
  ];
}

function key(event: KeyboardEvent): void {
  const row = layers.all.findIndex(({ id }) => id === layers.current?.id);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (event.target !== list.value || (!step && event.key !== 'F2')) return;
  event.preventDefault();
  if (step && !event.ctrlKey && !event.metaKey)
    layers.choose((layers.all[row + step] ?? layers.all[Math.max(row, 0)]).id!);
  else if (row >= 0) void (step ? move(layers.all[row], row + step) : rename(layers.all[row]));
}

function endDrag(drops: boolean): void {
  if (drops && dragged.value && over.value !== undefined) move(dragged.value, over.value);
  dragged.value = over.value = undefined;
}

function dropSide(row: number): string | undefined {
  const from = layers.all.findIndex(({ id }) => id === dragged.value?.id);
  return row !== over.value || row === from ? undefined : row < from ? 'above' : 'below';
}

watch(
  () => layers.current?.id,
  () => list.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
</script>

<template>
  <div class="layers">
    <div class="ui-toolbar">
      <span class="ui-muted">Layers</span>
      <span class="ui-spacer" />
      <ActionButton
        v-for="action in ['tiles.allLayers', 'tiles.dimOthers', 'tiles.addLayer']"
        :key="action"
        :action
      />
      <UiDropdownMenu :items="['tiles.new', 'rules.newGrid', 'rules.newLayer']" align="end">
        <UiIconButton :icon="ChevronDown" label="Other kinds of layer" small />
      </UiDropdownMenu>
    </div>
    <div ref="list" class="rows" role="listbox" aria-label="Tile layers" tabindex="0" @keydown="key">
      <div
        v-for="(layer, row) in layers.all"
        :key="layer.id"
        class="ui-row"
        :class="[dropSide(row), { hidden: layer.editor.hidden || layer.disabled }]"
        role="option"
        :aria-label="displayName(layer)"
        :aria-selected="layer.id === layers.current?.id"
        :draggable="renaming !== layer.id"
        @click="layers.choose(layer.id!)"
        @dblclick="rename(layer)"
        @contextmenu="showContextMenu($event, menuOf(layer, row))"
        @dragstart="dragged = layer"
        @dragover="dragged && ($event.preventDefault(), (over = row))"
        @drop="endDrag(true)"
        @dragend="endDrag(false)"
      >
        <component :is="iconOf(layer)" :size="14" class="ui-muted" aria-hidden="true" />
        <UiTextInput
          v-if="renaming === layer.id"
          :model-value="displayName(layer)"
          label="Layer name"
          @commit="(name) => attempt('edit.rename', { ...on(layer), name: name.trim() || undefined })"
          @keydown.enter.prevent="list?.focus()"
          @keydown.esc.prevent="list?.focus()"
          @blur="renaming = undefined"
        />
        <span v-else class="name ui-truncate">{{ displayName(layer) }}</span>
        <UiIconButton
          :icon="layer.editor.locked ? Lock : LockOpen"
          :label="`${layer.editor.locked ? 'Unlock' : 'Lock'} layer ${displayName(layer)}`"
          :class="{ quiet: !layer.editor.locked }"
          small
          @click.stop="toggle(layer, 'locked')"
          @dblclick.stop
        />
        <UiIconButton
          :icon="layer.editor.hidden || layer.disabled ? EyeOff : Eye"
          :label="`${layer.editor.hidden || layer.disabled ? 'Show' : 'Hide'} layer ${displayName(layer)}`"
          small
          @click.stop="toggle(layer, 'hidden')"
          @dblclick.stop
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.layers {
  flex: none;
  padding-bottom: var(--space-1);
  border-bottom: 1px solid var(--border);
}
.ui-toolbar {
  padding-left: var(--space-3);
}
.rows {
  max-height: calc(6.5 * var(--row-height));
  padding: 0 var(--space-1);
  overflow: auto;
  outline-offset: -2px;
}
.name {
  flex: 1;
}
.hidden .name,
.quiet {
  opacity: 0.45;
}
.above {
  box-shadow: inset 0 2px var(--accent);
}
.below {
  box-shadow: inset 0 -2px var(--accent);
}
</style>
