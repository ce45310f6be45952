<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import { NEIGHBOURS, reduceMask, slotMasks, type Stamp, type TerrainKind } from '../../../core/tiles';
import { showError } from '../../shell/app';
import { UiButton, UiDialog, UiField, UiSegmented, UiTextInput } from '../../kit';
import { saveTerrain } from './commands';
import StampPreview from './StampPreview.vue';
import type { TileSheet } from './store';
import TilePalette from './TilePalette.vue';

const { source, name = undefined } = defineProps<{
  source: TileSheet;
  /** Of the terrain to change. */ name?: string;
}>();
const emit = defineEmits<{ close: [name?: string] }>();

const KINDS = [
  { value: 'edge16', label: '16 tiles: sides' },
  { value: 'blob47', label: '47 tiles: sides and corners' },
] as const;
const DIRECTIONS = ['north', 'east', 'south', 'west', 'north-east', 'south-east', 'south-west', 'north-west'];
/** The usual 4 × 4 sheet: a column, a 3 × 3 block, and beneath them a single tile and a row. */
const EDGE_ORDER = [4, 6, 14, 12, 5, 7, 15, 13, 1, 3, 11, 9, 0, 2, 10, 8];

const existing = name === undefined ? undefined : source.terrains.get(name);
const newName = ref(name ?? (source.terrains.size === 0 ? 'ground' : `terrain ${source.terrains.size + 1}`));
const kind = ref<TerrainKind>(existing?.kind ?? 'edge16');
const frames = ref(new Map(existing?.sprites.map((frame, slot) => [slotMasks(existing.kind)[slot], frame])));
const order = computed(() => (kind.value === 'edge16' ? EDGE_ORDER : slotMasks(kind.value)));
const current = ref(0);
const used = computed(() => new Set(order.value.flatMap((mask) => frames.value.get(mask) || [])));
const nameFault = computed(() => {
  const text = newName.value.trim();
  if (text === '') return 'A terrain needs a name.';
  return text !== name && Object.hasOwn(source.sheet.terrains ?? {}, text)
    ? 'The sheet has a terrain of that name.'
    : undefined;
});
const scale = Math.max(0.25, Math.min(4, Math.floor(460 / source.image.width) || 460 / source.image.width));

watch(kind, () => (current.value = 0));

function describe(mask: number): string {
  const joined = DIRECTIONS.filter((_, bit) => mask & (1 << bit));
  return joined.length === 0 ? 'Stands alone' : `Joins ${joined.join(', ')}`;
}

/** Where a slot's diagram is filled, in a grid of 3 × 3. A 16-tile set is drawn with the corners it implies. */
function patches(mask: number): number[][] {
  const shown = kind.value === 'edge16' ? reduceMask('blob47', mask | 0xf0) : mask;
  return [[0, 0], ...NEIGHBOURS.filter((_, bit) => shown & (1 << bit))].map(([x, y]) => [x + 1, y + 1]);
}

function assign({ tiles }: Stamp): void {
  for (const tile of tiles.slice(0, order.value.length - current.value)) {
    frames.value.set(order.value[current.value], tile?.frame ?? '');
    current.value = (current.value + 1) % order.value.length;
  }
}

function previewOf(mask: number): Stamp {
  return { columns: 1, rows: 1, tiles: [{ frame: frames.value.get(mask) ?? '', flips: 0 }] };
}

async function save(): Promise<void> {
  if (nameFault.value || used.value.size === 0) return;
  const sprites = slotMasks(kind.value).map((mask) => frames.value.get(mask) ?? '');
  const text = newName.value.trim();
  await saveTerrain(source, name, [text, { kind: kind.value, sprites }]).then(
    () => emit('close', text),
    showError,
  );
}

async function remove(): Promise<void> {
  await saveTerrain(source, name).then(() => emit('close'), showError);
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
            :stamp="previewOf(mask)"
            :size="kind === 'edge16' ? 64 : 32"
          />
          <svg viewBox="0 0 3 3" :class="{ small: frames.get(mask) }" aria-hidden="true">
            <rect v-for="[x, y] in patches(mask)" :key="`${x}${y}`" :x :y width="1" height="1" />
          </svg>
        </button>
      </div>
      <div class="sheet"><TilePalette :source :scale :chosen="used" @choose="assign" /></div>
    </div>
    <template #footer>
      <UiButton v-if="existing" variant="danger" @click="remove">Remove</UiButton>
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
.slots.edge16 {
  grid-template-columns: repeat(4, 64px);
  grid-auto-rows: 64px;
}
button[aria-pressed] {
  position: relative;
  padding: 0;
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
