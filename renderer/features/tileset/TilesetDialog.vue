<script setup lang="ts">
import { MousePointerClick, Redo2, Undo2, ZoomIn, ZoomOut } from 'lucide-vue-next';
import { computed, nextTick, onMounted, provide, ref, useTemplateRef } from 'vue';
import { fileNameOf } from '../../../core/project';
import {
  cellSizeOf,
  imageChange,
  resizeSheet,
  scaleSheet,
  sheetTiles,
  statedSize,
  withPixelSizes,
  type Sheet,
  type SheetProblem,
} from '../../../core/sheet';
import {
  confirmDialog,
  countOf,
  UiBanner,
  UiButton,
  UiDialog,
  UiEmptyState,
  UiIconButton,
  UiSegmented,
} from '../../kit';
import { showError, useProject } from '../../shell/app';
import { saveSheet, sheetPathFor } from '../../shell/assets/save-sheet';
import SheetCanvas from '../../shell/assets/SheetCanvas.vue';
import { settings } from '../../shell/tools/settings';
import AnimationPage from './AnimationPage.vue';
import CollisionPage from './CollisionPage.vue';
import DataPage from './DataPage.vue';
import { DRAFT, type TilesetDraft } from './draft';
import FrameCarrier from './FrameCarrier.vue';
import TerrainMarks from './TerrainMarks.vue';
import TerrainsPage from './TerrainsPage.vue';
import TileMarks from './TileMarks.vue';

const props = defineProps<{ draft: TilesetDraft }>();
const emit = defineEmits<{ close: [] }>();

const PAGES = [
  { value: 'collision', label: 'Collision' },
  { value: 'animation', label: 'Animation' },
  { value: 'data', label: 'Data' },
  { value: 'terrains', label: 'Terrains' },
] as const;
const TILE_PAGES = { collision: CollisionPage, animation: AnimationPage, data: DataPage };
const [LEAST_ZOOM, MOST_ZOOM, STAGE_PADDING] = [1 / 16, 32, 12];

const { draft } = props;
const { path, size, saved, page, selected, chosen, sheet, set, brush, problems, frames } = draft;
provide(DRAFT, draft);
const openedAt = useProject().urlOf(sheetPathFor(path));
const stage = useTemplateRef('stage');
const zoom = ref(1);
/** How the image differs from the one that the sheet was cut for. */
const resizing = ref(imageChange(saved, size));

const hint = computed(() => {
  if (page.value === 'terrains' && !set.value) return '';
  if (page.value === 'terrains' && brush.value.layout) return 'Click the top left tile of the block.';
  if (page.value === 'terrains')
    return 'Drag over the tiles to mark the terrain. Shift marks whole tiles, and the right button erases.';
  if (page.value === 'animation')
    return 'Click a tile, then drag its frames to the list. Shift and a drag selects a block.';
  return 'Click or drag to select tiles. Shift adds to them.';
});

onMounted(async () => {
  await nextTick();
  const { clientWidth, clientHeight } = stage.value!;
  const fit = Math.min(
    (clientWidth - 2 * STAGE_PADDING) / size[0],
    (clientHeight - 2 * STAGE_PADDING) / size[1],
  );
  zoom.value = Math.max(LEAST_ZOOM, fit >= 1 ? Math.min(8, Math.floor(fit * 2) / 2) : fit);
});

/** Keeps the pixel under `at`, a point of the window, where it is. */
async function zoomBy(factor: number, at?: { clientX: number; clientY: number }): Promise<void> {
  const view = stage.value!;
  const bounds = view.getBoundingClientRect();
  const { clientX, clientY } = at ?? {
    clientX: bounds.x + bounds.width / 2,
    clientY: bounds.y + bounds.height / 2,
  };
  const before = view.firstElementChild!.getBoundingClientRect();
  zoom.value = Math.min(MOST_ZOOM, Math.max(LEAST_ZOOM, zoom.value * factor));
  await nextTick();
  const after = view.firstElementChild!.getBoundingClientRect();
  view.scrollBy(
    after.x + ((clientX - before.x) * after.width) / before.width - clientX,
    after.y + ((clientY - before.y) * after.height) / before.height - clientY,
  );
}

function pan({ buttons, movementX, movementY }: PointerEvent): void {
  if (buttons & 4) stage.value!.scrollBy(-movementX, -movementY);
}

function onKeydown(event: KeyboardEvent): void {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === 'text';
  if (key === 's') void save().catch(showError);
  else if (isTyping) return;
  else if (key === 'z' || key === 'y') draft.step(key === 'y' || event.shiftKey ? 1 : -1);
  else if (key === 'a') selected.value = frames.value.map(({ name }) => name);
  else return;
  event.preventDefault();
}

function takeAs(how: 'resized' | 'scaled'): void {
  resizing.value = how;
  const { editor, terrains } = sheet.value;
  draft.change({ ...(how === 'scaled' ? scaleSheet : resizeSheet)(saved, size), editor, terrains });
}

function show({ frame, terrainSet, path: at }: SheetProblem): void {
  if (terrainSet !== undefined) draft.showTerrains(terrainSet);
  if (frame === undefined) return;
  selected.value = [frame];
  page.value = at[3] === 'collision' || at[3] === 'animation' ? at[3] : 'data';
}

function animatedCount(of: Sheet): number {
  return [...sheetTiles(of).values()].filter(({ animation }) => animation.length > 1).length;
}

async function save(): Promise<void> {
  // A field that is still being typed in counts.
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  const isChanged = draft.canUndo.value || resizing.value !== undefined;
  const fitted = imageChange(sheet.value, size) ? scaleSheet(sheet.value, size) : sheet.value;
  if (isChanged && !(await saveSheet(path, withPixelSizes(fitted, size), { openedAt }))) return;
  // Whoever has just made an animation expects to see it.
  if (animatedCount(sheet.value) > animatedCount(saved)) settings.animateTiles = true;
  emit('close');
}

async function dismiss(): Promise<void> {
  const question = { title: 'Discard the changes to this tileset?', confirmLabel: 'Discard', danger: true };
  if (!draft.canUndo.value || (await confirmDialog(question))) emit('close');
}
</script>

<template>
  <UiDialog :title="`Tileset ${fileNameOf(path)}`" :width="1800" :height="1200" @close="dismiss">
    <UiBanner v-if="resizing" kind="warning">
      The image is {{ size.join(' × ') }} pixels, and its sheet was cut for
      {{ statedSize(saved)!.join(' × ') }}.
      {{
        resizing === 'resized'
          ? 'Every tile keeps its name and its pixels.'
          : 'It counts as the same art, scaled.'
      }}
      <template #actions>
        <UiButton v-if="resizing === 'resized'" @click="takeAs('scaled')"
          >It Is the Same Art, Scaled</UiButton
        >
        <UiButton v-else @click="takeAs('resized')">It Has Gained Rows and Columns</UiButton>
      </template>
    </UiBanner>
    <div class="tileset" tabindex="-1" autofocus @keydown="onKeydown">
      <div
        ref="stage"
        class="stage"
        @wheel.ctrl.prevent="zoomBy($event.deltaY < 0 ? 1.25 : 0.8, $event)"
        @pointermove="pan"
        @mousedown.middle.prevent
      >
        <SheetCanvas
          :selected="page === 'terrains' ? [] : selected"
          :url="draft.url"
          :size
          :zoom
          :frames
          :drawing="false"
          quiet
          @update:selected="selected = $event"
        >
          <TileMarks v-if="page !== 'terrains'" />
          <TerrainMarks v-else-if="set" :set />
          <FrameCarrier v-if="page === 'animation'" />
        </SheetCanvas>
      </div>
      <div class="line under">
        <UiIconButton
          :icon="Undo2"
          label="Undo"
          shortcut="Ctrl+Z"
          :disabled="!draft.canUndo.value"
          @click="draft.step(-1)"
        />
        <UiIconButton
          :icon="Redo2"
          label="Redo"
          shortcut="Ctrl+Shift+Z"
          :disabled="!draft.canRedo.value"
          @click="draft.step(1)"
        />
        <span class="ui-muted ui-truncate ui-spacer">{{ hint }}</span>
        <UiIconButton
          :icon="ZoomOut"
          label="Zoom out"
          :disabled="zoom <= LEAST_ZOOM"
          @click="zoomBy(2 / 3)"
        />
        <span class="ui-muted" data-tooltip="Ctrl and the wheel zoom; the middle button pans"
          >{{ Math.round(zoom * 100) }}%</span
        >
        <UiIconButton :icon="ZoomIn" label="Zoom in" :disabled="zoom >= MOST_ZOOM" @click="zoomBy(3 / 2)" />
      </div>
      <div class="side">
        <UiSegmented v-model="page" label="Page" :options="PAGES" />
        <div class="page">
          <TerrainsPage v-if="page === 'terrains'" />
          <template v-else-if="chosen.length > 0">
            <h3 class="ui-truncate">
              {{ chosen.length === 1 ? `Tile ${chosen[0].name}` : countOf(chosen.length, 'tile') }}
            </h3>
            <component :is="TILE_PAGES[page]" />
          </template>
          <UiEmptyState
            v-else
            :icon="MousePointerClick"
            title="No tile is selected"
            hint="Drag over the sheet. What you set here holds for every map."
          />
        </div>
        <div v-if="problems.length > 0" class="problems" role="alert">
          <button
            v-for="problem in problems.slice(0, 50)"
            :key="problem.path.join() + problem.message"
            type="button"
            @click="show(problem)"
          >
            {{ problem.message }}
          </button>
        </div>
      </div>
    </div>
    <template #footer>
      <span class="ui-muted ui-truncate ui-spacer">
        {{ countOf(frames.length, 'tile')
        }}{{ cellSizeOf(sheet, size) ? ` of ${cellSizeOf(sheet, size)!.join(' × ')} pixels` : '' }} · saved as
        {{ sheetPathFor(path) }}
      </span>
      <UiButton @click="dismiss">Cancel</UiButton>
      <UiButton variant="primary" @click="save().catch(showError)">Save Tileset</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.tileset {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr) 312px;
  gap: var(--space-1) var(--space-4);
  min-height: 0;
  outline: none;
}
.stage {
  display: flex;
  padding: 12px;
  overflow: auto;
  border-radius: var(--radius);
  background: var(--bg-app);
}
.tileset :deep(.line) {
  display: flex;
  align-items: center;
  gap: 6px;
  min-width: 0;
}
.under {
  grid-row: 2;
}
.side,
.page {
  display: flex;
  flex-direction: column;
  gap: var(--space-2);
  min-height: 0;
}
.side {
  grid-row: 1 / 3;
  grid-column: 2;
}
.page {
  flex: 1;
  gap: 6px;
  overflow: hidden auto;
}
.page > :deep(*) {
  flex-shrink: 0;
}
.page :deep(h3) {
  margin: var(--space-1) 0 0;
  font-size: var(--font-size);
  font-weight: 600;
}
.page :deep([type='color']) {
  flex: none;
  width: 22px;
  height: 24px;
  padding: 0;
  border: 0;
  background: none;
}
.problems {
  display: grid;
  flex: none;
  gap: var(--space-1);
  max-height: 120px;
  padding: var(--space-2);
  overflow: auto;
  border-radius: var(--radius);
  background: var(--warning-soft);
}
.problems button {
  text-align: left;
}
</style>
