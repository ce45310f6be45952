<script setup lang="ts">
import { ScanSearch, SquareDashed, ZoomIn, ZoomOut } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import type { Vec2 } from '../../../../core/math';
import { fileNameOf, stemOf } from '../../../../core/project';
import { sheetAnchor, sheetFault, withPixelSizes, type Sheet } from '../../../../core/sheet';
import { showError, useProject } from '../../../shell/app';
import {
  confirmDialog,
  countOf,
  toast,
  UiBanner,
  UiButton,
  UiCheckbox,
  UiDialog,
  UiField,
  UiIconButton,
  UiNumberInput,
  UiSelect,
} from '../../../kit';
import { framesOf, overlaps, type Rect } from '../../../shell/assets/frames';
import { loadSheetOf } from '../../../shell/assets/previews';
import { saveSheet } from '../../../shell/assets/save-sheet';
import { useAssets } from '../store';
import AnimationPreview from '../../../shell/assets/AnimationPreview.vue';
import { detectSprites } from './detect';
import { guessSheet, withNewSprites, withoutSprites, withRenamed, withRenames } from './draft';
import FrameFields from './FrameFields.vue';
import GridFields from './GridFields.vue';
import SheetCanvas from '../../../shell/assets/SheetCanvas.vue';

const props = defineProps<{
  path: string;
  image: ImageBitmap;
  /** Where the sheet is written. */ file: string;
  saved?: Sheet;
  /** Sliced images of the same size. */
  donors: readonly string[];
}>();
const emit = defineEmits<{ close: [] }>();

const STAGE: Vec2 = [600, 440];
const MOST_DETECTED = 4096;
const ANCHORS = [
  { value: 'center', label: 'Centre' },
  { value: 'bottom', label: 'Bottom' },
  { value: 'custom', label: 'Custom' },
] as const;

const project = useProject();
const url = project.urlOf(props.path);
const fileAsOpened = project.urlOf(props.file);
const size: Vec2 = [props.image.width, props.image.height];
const initial = props.saved ?? guessSheet(size);
const sheet = shallowRef(initial);
/** Since the sheet was saved: the new name by the old. */
const renames = shallowRef<ReadonlyMap<string, string>>(new Map());
const selected = shallowRef<readonly string[]>([]);
/** A drag draws a free frame, although there is a grid. */
const drawsOnGrid = ref(false);
const donor = ref(props.donors.at(0));
const fit = Math.min(STAGE[0] / size[0], STAGE[1] / size[1]);
const zoom = ref(fit >= 1 ? Math.min(16, Math.floor(fit)) : fit);

const fault = computed(() => sheetFault(sheet.value));
const frames = computed(() => (fault.value ? [] : framesOf(sheet.value, size)));
const renamed = computed(() => {
  const names = new Set(frames.value.map(({ name }) => name));
  return [...renames.value].filter(([, name]) => names.has(name));
});
const chosen = computed(() => {
  const byName = new Map(frames.value.map((frame) => [frame.name, frame]));
  return selected.value.flatMap((name) => byName.get(name) ?? []);
});
const anchor = computed(() => sheetAnchor(sheet.value));
const anchorKind = computed(() =>
  typeof sheet.value.anchor === 'object' ? 'custom' : (sheet.value.anchor ?? 'center'),
);
const hint = computed(() =>
  sheet.value.grid && !drawsOnGrid.value
    ? 'Click or drag over frames to name them, or to play them in that order.'
    : 'Drag on the image to draw a frame. Click one to name it.',
);

function change(changes: Partial<Sheet>): void {
  sheet.value = { ...sheet.value, ...changes };
}

function rename(step: ReadonlyMap<string, string>): void {
  sheet.value = withRenamed(sheet.value, step);
  renames.value = withRenames(renames.value, step);
  selected.value = [...step.values()];
}

/** The grid comes back as it was saved, names included. */
function switchGrid(on: boolean): void {
  change({ grid: on ? (initial.grid ?? guessSheet(size).grid) : undefined });
  renames.value = new Map(
    [...renames.value].filter(([, name]) => Object.hasOwn(sheet.value.sprites ?? {}, name)),
  );
}

function addFrames(rects: readonly Rect[]): void {
  const added = withNewSprites(sheet.value, stemOf(props.path).replaceAll('#', ''), rects, size);
  sheet.value = added.sheet;
  selected.value = added.names;
}

function detect(): void {
  const context = new OffscreenCanvas(...size).getContext('2d')!;
  context.drawImage(props.image, 0, 0);
  const islands = detectSprites(context.getImageData(0, 0, ...size).data, ...size);
  if (islands.length > MOST_DETECTED)
    toast(`The image has ${islands.length} separate parts, too many to be its sprites.`, { kind: 'warning' });
  else addFrames(islands.filter((island) => !frames.value.some((frame) => overlaps(frame, island))));
}

async function reuse(image: string): Promise<void> {
  sheet.value = (await loadSheetOf(image)) ?? sheet.value;
  donor.value = undefined;
}

async function save(): Promise<void> {
  if (fault.value) return;
  const changed = sheet.value !== props.saved || project.urlOf(props.file) !== fileAsOpened;
  const options = { renames: renamed.value, openedAt: fileAsOpened };
  if (changed && !(await saveSheet(props.path, withPixelSizes(sheet.value, size), options))) return;
  useAssets().expanded.add(props.path);
  emit('close');
}

async function dismiss(): Promise<void> {
  const question = { title: 'Discard the changes to this sheet?', confirmLabel: 'Discard', danger: true };
  if (sheet.value === initial || (await confirmDialog(question))) emit('close');
}
</script>

<template>
  <UiDialog :title="`Slice ${fileNameOf(path)}`" :width="960" :height="640" @close="dismiss">
    <UiBanner v-if="donor">
      If this is a recolour, it can have the frames, collision and terrains of an image of its size.
      <template #actions>
        <UiSelect
          v-model="donor"
          label="Image whose sheet to reuse"
          :options="donors.map((value) => ({ value, label: fileNameOf(value) }))"
        />
        <UiButton @click="reuse(donor).catch(showError)">Reuse the Sheet</UiButton>
      </template>
    </UiBanner>
    <div class="slicer">
      <div class="stage">
        <SheetCanvas
          v-model:selected="selected"
          :url
          :size
          :zoom
          :frames
          :drawing="!sheet.grid || drawsOnGrid"
          @draw="addFrames([$event])"
          @keydown.delete="sheet = withoutSprites(sheet, selected)"
        />
      </div>
      <div class="under">
        <span class="ui-muted ui-truncate ui-spacer">{{ hint }}</span>
        <UiButton
          v-if="sheet.grid"
          :icon="SquareDashed"
          :variant="drawsOnGrid ? 'primary' : undefined"
          :aria-pressed="drawsOnGrid"
          data-tooltip="Draw frames of any size, and keep the grid"
          @click="drawsOnGrid = !drawsOnGrid"
          >Free Frame</UiButton
        >
        <UiIconButton :icon="ZoomOut" label="Zoom out" :disabled="zoom <= 1 / 16" @click="zoom /= 2" />
        <span class="ui-muted">{{ Math.round(zoom * 100) }}%</span>
        <UiIconButton :icon="ZoomIn" label="Zoom in" :disabled="zoom >= 32" @click="zoom *= 2" />
      </div>
      <div class="settings">
        <UiCheckbox :model-value="!!sheet.grid" label="Cut into a grid" @update:model-value="switchGrid" />
        <GridFields
          v-if="sheet.grid"
          :model-value="sheet.grid"
          :size
          @update:model-value="change({ grid: $event })"
        />
        <UiButton v-else :icon="ScanSearch" @click="detect">Find Sprites by Transparency</UiButton>
        <UiField label="Anchor">
          <UiSelect
            :model-value="anchorKind"
            label="Anchor"
            :options="ANCHORS"
            @update:model-value="change({ anchor: $event === 'custom' ? anchor : $event })"
          />
        </UiField>
        <UiField v-if="anchorKind === 'custom'" label="From top left">
          <UiNumberInput
            :model-value="anchor[0]"
            label="Anchor across"
            :step="0.05"
            @update:model-value="change({ anchor: [$event, anchor[1]] })"
          />
          <UiNumberInput
            :model-value="anchor[1]"
            label="Anchor down"
            :step="0.05"
            @update:model-value="change({ anchor: [anchor[0], $event] })"
          />
        </UiField>
        <h3>Preview</h3>
        <AnimationPreview :url :size :anchor :frames="chosen.length > 0 ? chosen : frames" />
        <template v-if="chosen.length > 0">
          <h3>{{ chosen.length === 1 ? 'Frame' : `${chosen.length} frames` }}</h3>
          <FrameFields v-model="sheet" :frames="chosen" :size @rename="rename" />
        </template>
        <p v-if="saved && renamed.length > 0" class="ui-muted" role="status">
          Scenes, prefabs and tile sets follow the new {{ renamed.length === 1 ? 'name' : 'names' }} when you
          save.
        </p>
      </div>
    </div>
    <template #footer>
      <span v-if="fault" class="ui-error ui-spacer" role="alert">{{ fault }}</span>
      <span v-else class="ui-muted ui-truncate ui-spacer"
        >{{ size.join(' × ') }} pixels · {{ countOf(frames.length, 'frame') }} · saved as {{ file }}</span
      >
      <UiButton @click="dismiss">Cancel</UiButton>
      <UiButton variant="primary" :disabled="!!fault" @click="save().catch(showError)">Save Sheet</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.slicer {
  display: grid;
  flex: 1;
  grid-template: minmax(0, 1fr) auto / minmax(0, 1fr) 268px;
  gap: var(--space-1) var(--space-4);
  min-height: 0;
}
.stage {
  display: flex;
  padding: var(--space-3);
  overflow: auto;
  border-radius: var(--radius);
  background: var(--bg-app);
}
.under {
  display: flex;
  grid-row: 2;
  align-items: center;
  gap: var(--space-1);
}
.settings {
  --label-width: 92px;
  display: grid;
  grid-row: 1 / 3;
  grid-column: 2;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-1);
  overflow: hidden auto;
}
p {
  margin: var(--space-1) 0 0;
}
h3 {
  margin: var(--space-2) 0 2px;
  font-size: var(--font-size);
  font-weight: 600;
}
</style>
