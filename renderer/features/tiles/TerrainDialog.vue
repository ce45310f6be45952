<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import {
  layoutPattern,
  newTerrainSet,
  savedTerrainSets,
  withTerrainSets,
  type TerrainSet,
} from '../../../core/sheet';
import { stampOfFrame, type Stamp } from '../../../core/tiles';
import { navigation, showError } from '../../shell/app';
import { saveSheet } from '../../shell/assets/save-sheet';
import { UiButton, UiDialog, UiField, UiSegmented, UiTextInput } from '../../kit';
import StampPreview from '../../shell/assets/StampPreview.vue';
import type { TileSheet } from '../../shell/assets/tile-sheet';
import { useTiles } from './store';
import { layoutOf, SLOT_LAYOUTS, slotsOf, type SlotLayout } from './terrain-slots';
import TilePalette from '../../shell/assets/TilePalette.vue';

const { source, name = undefined } = defineProps<{
  source: TileSheet;
  /** Of the terrain to change. */ name?: string;
}>();
const emit = defineEmits<{ close: [name?: string] }>();

const KINDS = Object.entries(SLOT_LAYOUTS).map(([value, { label }]) => ({
  value: value as SlotLayout,
  label,
}));
const DIRECTIONS = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
/** Where each of those lies in a grid of 3 × 3. */
const PATCHES = ['10', '20', '21', '22', '12', '02', '01', '00'];

const path = useTiles().imagePath!;
const existing = name === undefined ? undefined : source.terrains.get(name);
const newName = ref(name ?? (source.terrains.size === 0 ? 'ground' : `terrain ${source.terrains.size + 1}`));
const kind = ref<SlotLayout>((existing && layoutOf(existing)) ?? 'edge16');
const frames = ref(new Map(existing && slotsOf(existing, kind.value)));
const order = computed((): readonly number[] => SLOT_LAYOUTS[kind.value].masks);
const current = ref(0);
const used = computed(() => new Set(order.value.flatMap((mask) => frames.value.get(mask) || [])));
const nameFault = computed(() => {
  const text = newName.value.trim();
  if (text === '') return 'A terrain needs a name.';
  return text !== name && source.terrains.has(text) ? 'The sheet has a terrain of that name.' : undefined;
});
const scale = Math.max(0.25, Math.min(4, Math.floor(460 / source.image.width) || 460 / source.image.width));

watch(kind, () => (current.value = 0));

function describe(mask: number): string {
  const pattern = layoutPattern(SLOT_LAYOUTS[kind.value], mask, 1);
  const joined = [0, 2, 4, 6, 1, 3, 5, 7].filter((place) => pattern[place]).map((place) => DIRECTIONS[place]);
  return joined.length === 0 ? 'Stands alone' : `Joins ${joined.join(', ')}`;
}

/** Where a slot's diagram is filled. */
function patches(mask: number): string[] {
  return ['11', ...PATCHES.filter((_, place) => mask & (1 << place))];
}

function assign({ tiles }: Stamp): void {
  for (const tile of tiles.slice(0, order.value.length - current.value)) {
    frames.value.set(order.value[current.value], tile?.frame ?? '');
    current.value = (current.value + 1) % order.value.length;
  }
}

/** Terrains live in the sheet, so every map of that image has them. No `next` removes this one. */
async function store(next?: TerrainSet): Promise<void> {
  const before = savedTerrainSets(source.sheet);
  const sets = existing
    ? before.flatMap((set) => (set.name === name ? (next ?? []) : set))
    : [...before, next!];
  if (await saveSheet(path, withTerrainSets(source.sheet, sets)).catch(showError)) emit('close', next?.name);
}

async function save(): Promise<void> {
  if (nameFault.value || used.value.size === 0) return;
  const layout = SLOT_LAYOUTS[kind.value];
  const tiles = order.value
    .map((mask) => ({ frame: frames.value.get(mask) ?? '', pattern: layoutPattern(layout, mask, 1) }))
    .filter(({ frame }) => frame !== '');
  const fresh = newTerrainSet(newName.value.trim(), layout.kind, tiles);
  const terrains = [{ ...(existing ?? fresh).terrains[0], name: fresh.name }];
  await store({ ...(existing ?? fresh), name: fresh.name, kind: fresh.kind, terrains, tiles });
}

function openEditor(): void {
  emit('close');
  navigation.editTerrains.emit(path, name);
}
</script>

<template>
  <UiDialog
    :title="existing ? 'Edit Terrain' : 'New Terrain'"
    description="Click the tile that fits the highlighted slot, and the next slot follows. Drag over a block of tiles to fill that many slots in order."
    :width="840"
    @close="emit('close')"
    @submit="save"
  >
    <UiField label="Name" :error="nameFault"><UiTextInput v-model="newName" label="Terrain name" /></UiField>
    <UiField label="Set"><UiSegmented v-model="kind" label="Set" :options="KINDS" /></UiField>
    <div class="sides">
      <div class="slots" :class="kind" role="group" aria-label="Slots">
        <button
          v-for="(mask, index) in order"
          :key="mask"
          type="button"
          :aria-label="describe(mask)"
          :aria-pressed="index === current"
          :data-tooltip="`${describe(mask)}. Right-click or press Delete to clear.`"
          @click="current = index"
          @contextmenu.prevent="frames.delete(mask)"
          @keydown.delete="frames.delete(mask)"
        >
          <StampPreview
            v-if="frames.get(mask)"
            :source
            :stamp="stampOfFrame(frames.get(mask)!)"
            :size="kind === 'blob47' ? 32 : 64"
          />
          <svg viewBox="0 0 3 3" :class="{ small: frames.get(mask) }" aria-hidden="true">
            <rect v-for="[x, y] in patches(mask)" :key="`${x}${y}`" :x :y width="1" height="1" />
          </svg>
        </button>
      </div>
      <div class="sheet"><TilePalette :source :scale :chosen="used" @choose="assign" /></div>
    </div>
    <template #footer>
      <UiButton v-if="existing" variant="danger" @click="store()">Remove</UiButton>
      <UiButton
        data-tooltip="For any other layout, for transitions and for several tiles in a slot"
        @click="openEditor"
        >Paint Corners and Edges…</UiButton
      >
      <span class="ui-muted">An empty slot borrows the nearest filled one.</span>
      <span class="ui-spacer" />
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!!nameFault || used.size === 0"
        >Save Terrain</UiButton
      >
    </template>
  </UiDialog>
</template>

<style scoped>
.sides {
  display: flex;
  gap: var(--space-4);
  margin-top: var(--space-2);
}
.slots {
  display: grid;
  grid-template-columns: repeat(8, 32px);
  grid-auto-rows: 32px;
  gap: var(--space-2);
}
.slots.block {
  grid-template-columns: repeat(3, 64px);
  grid-auto-rows: 64px;
}
.slots.edge16 {
  grid-template-columns: repeat(4, 64px);
  grid-auto-rows: 64px;
}
button[aria-pressed] {
  position: relative;
  background: var(--bg-input);
}
button[aria-pressed='true'] {
  box-shadow: 0 0 0 2px var(--accent);
}
svg {
  display: block;
  fill: var(--border-strong);
  shape-rendering: crispEdges;
}
svg.small {
  position: absolute;
  right: 0;
  bottom: 0;
  width: 12px;
  background: var(--bg-app);
  fill: var(--text);
}
.sheet {
  flex: 1;
  max-height: 340px;
  overflow: auto;
}
</style>
