<script setup lang="ts">
import { ChevronDown, ChevronRight, Folder, FolderOpen, ImagePlus, Plus } from 'lucide-vue-next';
import { computed, ref, useTemplateRef, type HTMLAttributes } from 'vue';
import { isSoundPath, fileKindOf, fileNameOf, folderOf } from '../../../core/project';
import {
  draggedAsset,
  showError,
  startAssetDrag,
  useDocuments,
  useProject,
  type DraggedAsset,
} from '../../shell/app';
import {
  isControlClick,
  showContextMenu,
  type MenuEntry,
  UiButton,
  UiDropdownMenu,
  UiEmptyState,
  UiIconButton,
  UiList,
  UiPanel,
  UiSearchInput,
} from '../../kit';
import AssetThumbnail from '../../shell/assets/AssetThumbnail.vue';
import { importFiles } from '../../shell/assets/import-files';
import ImageDetails from './ImageDetails.vue';
import SoundDetails from './SoundDetails.vue';
import { iconOf } from '../../shell/assets/kinds';
import { chooseFilesToImport, creationMenu, rowMenu, severalMenu } from './menu';
import { openAsset } from './open';
import { moveFault, moveInto, rename, trash } from './operations';
import PrefabThumbnail from '../../shell/assets/PrefabThumbnail.vue';
import { framesFileOf } from '../../shell/assets/previews';
import { frameNamesOf, framesOf } from '../../shell/assets/side-files';
import FramePicker from './FramePicker.vue';
import { useAssets, type Row } from './store';
import { listedFrames } from './tree';

const assets = useAssets();
const project = useProject();
const documents = useDocuments();
const list = useTemplateRef('list');
/** The folder that a drag would drop into. */
const dropFolder = ref<string>();

const chosen = computed(() => new Set(assets.chosen));
/** Whether the key that moves the active row came with Shift. */
let extending = false;

const active = computed({
  get() {
    const rowOf = (frame?: string): number =>
      assets.rows.findIndex((row) => row.path === assets.selected?.path && row.frame === frame);
    // A frame without a row of its own shows as its image's.
    return Math.max(rowOf(assets.selected?.frame), rowOf());
  },
  set: (index) => (extending ? extendToRow(index) : select(assets.rows[index])),
});
const sound = computed(() => {
  const { selected } = assets;
  return selected && isSoundPath(selected.path) && project.index.has(selected.path)
    ? selected.path
    : undefined;
});
const image = computed(() => {
  const { selected } = assets;
  return selected && fileKindOf(selected.path) === 'image' && project.index.has(selected.path)
    ? selected
    : undefined;
});

/** The selected image's frames, if some have no row. */
const unlisted = computed(() => {
  const frames = image.value && framesOf(image.value.path);
  return frames && listedFrames([...frames.keys()]).length < frames.size ? frames : undefined;
});

function canExpand({ path, frame, isFolder }: Row): boolean {
  if (isFolder || frame !== undefined || assets.searching || framesFileOf(path) === undefined)
    return isFolder;
  const names = frameNamesOf(path);
  return names.length === 0 || listedFrames(names).length > 0;
}
const folderAt = (row: Row | undefined): string => (row?.isFolder ? row.path : folderOf(row?.path ?? ''));

function select({ path, frame }: DraggedAsset): void {
  assets.selected = { path, frame };
}

/** Frames are no files, so the way down passes over them. */
function extendToRow(index: number): void {
  const rows = assets.rows.slice(index);
  const row = index < active.value ? rows[0] : rows.find(({ frame }) => frame === undefined);
  if (row) assets.extendTo(row.path);
}

/** What a command on this row acts on: the whole selection, if the row is part of it. */
function pathsAt({ path, frame }: DraggedAsset): readonly string[] {
  return frame === undefined && chosen.value.has(path) ? assets.chosen : [path];
}

function menuOf(row: Row): MenuEntry[] {
  return pathsAt(row).length > 1 ? severalMenu(pathsAt(row)) : rowMenu(row);
}

function click(event: MouseEvent, row: Row): void {
  if (isControlClick(event)) return;
  if (row.frame === undefined && event.shiftKey) return assets.extendTo(row.path);
  if (row.frame === undefined && (event.ctrlKey || event.metaKey)) return assets.toggleChosen(row.path);
  select(row);
  if (row.isFolder && event.detail < 2) toggle(row);
}

function toggle({ path }: Row): void {
  if (!assets.expanded.delete(path)) assets.expanded.add(path);
}

function open(row: Row): void {
  if (row.isFolder) toggle(row);
  else openAsset(row.path).catch(showError);
}

/** Accepts files from the desktop, and assets that can move to the row's folder. */
function dragOver(event: DragEvent, row?: Row): void {
  event.stopPropagation();
  const asset = draggedAsset(event);
  const fits = asset
    ? asset.frame === undefined && !moveFault(pathsAt(asset), folderAt(row))
    : event.dataTransfer?.types.includes('Files');
  dropFolder.value = fits ? folderAt(row) : undefined;
  if (fits) event.preventDefault();
}

function drop(event: DragEvent, row?: Row): void {
  event.preventDefault();
  event.stopPropagation();
  dropFolder.value = undefined;
  const asset = draggedAsset(event);
  const work = asset
    ? moveInto(pathsAt(asset), folderAt(row))
    : importFiles([...(event.dataTransfer?.files ?? [])], folderAt(row));
  work.catch(showError);
}

function rowProps(row: Row, index: number): HTMLAttributes {
  const { path, frame } = row;
  return {
    'aria-label': frame ?? fileNameOf(path),
    'aria-selected':
      assets.selected?.frame === undefined
        ? frame === undefined && chosen.value.has(path)
        : index === active.value,
    'aria-level': row.depth + 1,
    'aria-expanded': canExpand(row) ? assets.expanded.has(path) : undefined,
    class: { 'asset-drop-target': dropFolder.value === path },
    style: { paddingLeft: `${4 + row.depth * 12}px` },
    draggable: true,
    onClick: (event) => click(event, row),
    onDblclick: () => row.isFolder || open(row),
    onContextmenu(event) {
      if (pathsAt(row).length === 1) select(row);
      showContextMenu(event, menuOf(row));
    },
    onDragstart: (event) => startAssetDrag(event, { path, frame }),
    onDragover: (event) => dragOver(event, row),
    onDrop: (event) => drop(event, row),
  };
}

function onKeydown(event: KeyboardEvent): void {
  const row: Row | undefined = assets.rows[active.value];
  const { key } = event;
  const isOpen = row && canExpand(row) && assets.expanded.has(row.path);
  const wantsMenu = key === 'ContextMenu' || (key === 'F10' && event.shiftKey);
  if (!wantsMenu && !['ArrowLeft', 'ArrowRight', 'F2', 'Delete', 'Backspace'].includes(key)) return;
  event.preventDefault();
  if (!row) return;
  if (wantsMenu) {
    const bounds = document.getElementById(list.value!.rowId(active.value))?.getBoundingClientRect();
    showContextMenu({ x: (bounds?.left ?? 0) + 40, y: bounds?.bottom ?? 0 }, menuOf(row));
  } else if (key === 'ArrowRight') {
    if (canExpand(row)) assets.expanded.add(row.path);
  } else if (key === 'ArrowLeft') {
    const parent = assets.rows.findLast((other, index) => index < active.value && other.depth < row.depth);
    if (isOpen) toggle(row);
    else if (parent) select(parent);
  } else if (row.frame === undefined)
    (key === 'F2' ? rename(row.path) : trash(assets.chosen.length > 0 ? assets.chosen : [row.path])).catch(
      showError,
    );
}

function noteShift({ shiftKey }: KeyboardEvent): void {
  extending = shiftKey;
}

function enterList(): void {
  if (assets.rows.length === 0) return;
  select(assets.rows[0]);
  list.value?.focus();
}
</script>

<template>
  <UiPanel
    :class="{ 'asset-drop-target': dropFolder === '' }"
    @dragover="dragOver"
    @dragleave="dropFolder = undefined"
    @drop="drop"
  >
    <template #toolbar>
      <UiSearchInput v-model="assets.query" label="Search files" @keydown.down.prevent="enterList" />
      <UiDropdownMenu :items="() => creationMenu(assets.folder)" align="end"
        ><UiIconButton :icon="Plus" label="New file or folder"
      /></UiDropdownMenu>
    </template>
    <div class="body">
      <UiList
        v-if="assets.rows.length > 0"
        ref="list"
        v-slot="{ item }"
        v-model:active="active"
        role="tree"
        label="Project files"
        :items="assets.rows"
        :row-props
        aria-multiselectable="true"
        @keydown.capture="noteShift"
        @choose="open"
        @keydown="onKeydown"
        @contextmenu="showContextMenu($event, creationMenu(''))"
      >
        <span class="twisty" @click="canExpand(item) && !item.isFolder && toggle(item)" @dblclick.stop>
          <component
            :is="assets.expanded.has(item.path) ? ChevronDown : ChevronRight"
            v-if="canExpand(item)"
            :size="12"
          />
        </span>
        <span v-if="item.isFolder" class="icon"
          ><component :is="assets.expanded.has(item.path) ? FolderOpen : Folder" :size="15"
        /></span>
        <AssetThumbnail
          v-else-if="fileKindOf(item.path) === 'image'"
          :path="item.path"
          :rect="item.rect"
          :size="20"
        />
        <PrefabThumbnail v-else-if="fileKindOf(item.path) === 'prefab'" :path="item.path" />
        <span v-else class="icon" :class="fileKindOf(item.path)"
          ><component :is="iconOf(item.path)" :size="15"
        /></span>
        <span class="ui-truncate" :class="{ open: item.path === documents.active?.path }">{{
          item.frame ?? fileNameOf(item.path)
        }}</span>
        <span v-if="assets.searching" class="ui-truncate ui-spacer where">{{
          item.frame === undefined ? folderOf(item.path) : fileNameOf(item.path)
        }}</span>
      </UiList>
      <UiEmptyState
        v-else-if="assets.searching"
        title="No file matches"
        hint="Try part of the name of a file, a folder or a frame."
      />
      <UiEmptyState v-else :icon="ImagePlus" title="No files yet" hint="Drop images here from your desktop.">
        <UiButton @click="chooseFilesToImport('')">Add Files</UiButton>
      </UiEmptyState>
      <FramePicker
        v-if="image && unlisted"
        :path="image.path"
        :frame="image.frame"
        :frames="unlisted"
        @choose="select({ path: image.path, frame: $event })"
        @dblclick="openAsset(image.path).catch(showError)"
      />
      <SoundDetails v-if="sound" :path="sound" />
      <!-- It may appear over the clicked row, between the two clicks of a double click. -->
      <ImageDetails
        v-if="image"
        :path="image.path"
        :frame="image.frame"
        @dblclick="openAsset(image.path).catch(showError)"
      />
    </div>
  </UiPanel>
</template>

<style>
.asset-drop-target {
  border-radius: var(--radius);
  background: var(--accent-soft);
  box-shadow: inset 0 0 0 1px var(--accent);
}
</style>

<style scoped>
.body {
  display: grid;
  grid-template: minmax(72px, 1fr) auto auto / minmax(0, 1fr);
  height: 100%;
}
.twisty,
.icon {
  display: grid;
  flex: none;
  place-items: center;
  height: 100%;
  color: var(--text-muted);
}
.twisty {
  width: 16px;
  margin-right: -6px;
}
.icon {
  width: 20px;
}
.scene {
  color: var(--accent);
}
.script {
  color: var(--built);
}
.open {
  font-weight: 600;
}
.where {
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
</style>
