<script setup lang="ts">
import { ListTree, SearchX } from 'lucide-vue-next';
import { computed, onMounted, ref, useId, useTemplateRef, watch } from 'vue';
import type { Handle } from '../../../core/world';
import { draggedAsset, showError, type DraggedAsset, type EditorDocument } from '../../shell/app';
import { isControlClick, showContextMenu, UiEmptyState } from '../../kit';
import { addAsset, isPlaceable } from '../../shell/assets/place';
import { contextMenuFor } from '../../shell/workbench/menus';
import EntityRows from './EntityRows.vue';
import { backgroundMenu } from './menus';
import { pressRow, rowDrag } from './row-drag';
import { painted } from '../../kit/painted';
import { useRowWindow } from '../../kit/row-window';
import { useHierarchy } from './store';
import { handleTreeKey, type TreeCursor } from './tree-keys';
import type { TreeRows } from './tree-rows';

const { document, tree } = defineProps<{ document: EditorDocument; tree: TreeRows }>();

const hierarchy = useHierarchy();
const treeId = useId();
const scroller = useTemplateRef<HTMLElement>('scroller');

const count = computed(() => (void tree.revision.value, tree.rows.length));
const { indices, stepFrom, scrollTo, rowAt } = useRowWindow(scroller, () => count.value);

/** The row that the keys act on, and the one from which Shift extends the selection. */
const current = ref<Handle>();
let anchor: Handle | undefined;
/** Where the keys carry on from when the current row is deleted. */
let lastIndex = -1;
/** A selection made in the tree is in view already. Taking a row out of it must not scroll to another. */
let selectedHere: readonly string[] | undefined;

const moveTo: TreeCursor['moveTo'] = (index, mode) => {
  const from = mode === 'extend' ? tree.indexOf(anchor) : -1;
  current.value = tree.rows[index];
  if (from < 0) anchor = current.value;
  const range =
    from < 0 ? [current.value] : tree.rows.slice(Math.min(from, index), Math.max(from, index) + 1);
  if (from > index) range.reverse();
  document.selection.select(
    range.map((handle) => tree.idOf(handle)!),
    mode === 'toggle' ? 'toggle' : 'replace',
  );
  selectedHere = document.selection.ids;
  scrollTo((lastIndex = index));
};

function follow(handle: Handle | undefined): void {
  if (handle === undefined || !tree.world.has(handle)) return;
  if (handle !== current.value) current.value = anchor = handle;
  tree.reveal(handle);
  scrollTo((lastIndex = tree.indexOf(handle)));
}

const followSelection = (): void => follow(document.selection.primary?.handle);
watch(() => tree, followSelection, { immediate: true });
watch(
  () => hierarchy.renaming,
  (id) => id !== undefined && followSelection(),
);
watch(
  [() => document.selection.primary?.handle, () => document.selection.primary?.parent],
  ([handle], [before]) => {
    if (handle === before || document.selection.ids !== selectedHere) follow(handle);
  },
);

// For profiles and the benchmark.
onMounted(() => painted().then(() => performance.mark(`listed:${document.path}`)));

function focus(): void {
  scroller.value?.focus({ preventScroll: true });
}

function press(event: PointerEvent, handle: Handle): void {
  if (event.button !== 0 || isControlClick(event)) return;
  const mode = event.shiftKey ? 'extend' : event.ctrlKey || event.metaKey ? 'toggle' : 'replace';
  const click = (): void => void (tree.indexOf(handle) >= 0 && moveTo(tree.indexOf(handle), mode));
  pressRow(event, handle, { document, tree, scroller: scroller.value!, rowAt, click });
}

function onKeydown(event: KeyboardEvent): void {
  if (event.target !== scroller.value) return;
  const found = tree.indexOf(current.value);
  const index = found >= 0 ? found : Math.min(lastIndex, count.value) - Number(event.key === 'ArrowDown');
  if (handleTreeKey(event, { tree, index, stepFrom, moveTo })) event.preventDefault();
}

function openMenu(event: MouseEvent): void {
  const byKeyboard = event.button !== 2 && !event.ctrlKey;
  const index = byKeyboard ? tree.indexOf(current.value) : Math.floor(rowAt(event.clientY));
  const id = tree.idOf(tree.rows[index]);
  if (id === undefined) document.selection.select([]);
  else if (!document.selection.idSet.has(id)) moveTo(index, 'replace');
  showContextMenu(event, id === undefined ? backgroundMenu(tree) : contextMenuFor('entity'));
}

/** The row that an image or a prefab from Assets would be dropped into. */
const assetRow = ref<Handle>();

function acceptAsset(event: DragEvent): DraggedAsset | undefined {
  const asset = draggedAsset(event);
  if (!asset || !isPlaceable(asset.path)) return undefined;
  event.preventDefault();
  assetRow.value = tree.rows[Math.floor(rowAt(event.clientY))];
  return asset;
}

function dropAsset(event: DragEvent): void {
  const asset = acceptAsset(event);
  if (asset) addAsset(asset, assetRow.value, document).catch(showError);
  assetRow.value = undefined;
}

function dropSide(handle: Handle): string | undefined {
  const target = rowDrag.value?.target;
  return target?.row === handle ? target.side : assetRow.value === handle ? 'inside' : undefined;
}

function enter(): void {
  focus();
  if (count.value > 0) moveTo(0, 'replace');
}

defineExpose({ enter });
</script>

<template>
  <div
    ref="scroller"
    class="tree"
    :class="{
      dragging: rowDrag,
      refused: rowDrag?.refusal,
      'drop-at-top-level': rowDrag?.target && rowDrag.target.row === undefined,
    }"
    role="tree"
    aria-label="Hierarchy"
    aria-multiselectable="true"
    :aria-activedescendant="current === undefined ? undefined : `${treeId}-${current}`"
    tabindex="0"
    @keydown="onKeydown"
    @contextmenu="openMenu"
    @dragover="acceptAsset"
    @dragleave="assetRow = undefined"
    @drop="dropAsset"
  >
    <EntityRows
      :document
      :tree
      :indices
      :count
      :tree-id
      :current
      :drop-side
      @press="press"
      @renamed="focus"
    />
  </div>
  <div v-if="count === 0" class="empty">
    <UiEmptyState v-if="tree.isFlat" :icon="SearchX" title="Nothing matches" />
    <UiEmptyState
      v-else
      :icon="ListTree"
      title="The scene is empty"
      hint="Drag an image in from Assets, or press + to add an entity."
    />
  </div>
  <Teleport v-if="rowDrag" to="body">
    <div
      class="ui-floating ghost"
      role="status"
      :style="{ left: `${rowDrag.x + 14}px`, top: `${rowDrag.y + 14}px` }"
    >
      <span :class="{ 'ui-error': rowDrag.refusal }">{{ rowDrag.refusal ?? rowDrag.label }}</span>
    </div>
  </Teleport>
</template>

<style scoped>
.tree {
  --drop: var(--accent);
  height: 100%;
  overflow: hidden auto;
  outline: none;
}
.tree.refused {
  --drop: var(--danger);
  cursor: not-allowed;
}
/* In a drag, a frame round the list marks a drop at the top level. */
.tree:focus-visible :deep(.current),
.tree:focus-visible:not(.dragging, :has(.current)) {
  outline: 1px solid var(--accent);
  outline-offset: -1px;
}
.drop-at-top-level {
  box-shadow: inset 0 0 0 1.5px var(--drop);
}
.empty {
  position: absolute;
  inset: 0;
  pointer-events: none;
}
.ghost {
  position: fixed;
  max-width: 280px;
  padding: var(--space-1) var(--space-2);
  overflow-wrap: anywhere;
  pointer-events: none;
}
</style>
