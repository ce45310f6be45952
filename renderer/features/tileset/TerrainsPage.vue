<script setup lang="ts">
import { Eraser, Plus, Trash2 } from 'lucide-vue-next';
import { computed, ref, watchEffect } from 'vue';
import { isHexagonal, tilemapLayout } from '../../../core/grid';
import { CELL_SHAPES, newTerrainSet, placeCount, TERRAIN_LAYOUTS, terrainColor } from '../../../core/sheet';
import type { CellShape, TerrainLayout, TerrainSet } from '../../../core/sheet';
import {
  countOf,
  UiButton,
  UiCheckbox,
  UiEmptyState,
  UiField,
  UiIconButton,
  UiNumberInput,
  UiSegmented,
  UiSelect,
  UiTextInput,
} from '../../kit';
import { useSelection } from '../../shell/app';
import { useDraft, type LayoutId } from './draft';
import { pathIn } from './svg';
import { coverage, regionsOf, showsCentres, usualGround, withCentres, withoutTerrain } from './terrain-edits';

const KINDS = [
  { value: 'corner', label: 'Corners' },
  { value: 'edge', label: 'Sides' },
  { value: 'mixed', label: 'Both' },
] as const;
const TRANSFORMS = [
  ['flip_x', 'Flip across'],
  ['flip_y', 'Flip down'],
  ['turn', 'Turn'],
] as const;
const SHAPES = (Object.keys(CELL_SHAPES) as CellShape[]).map((value) => ({
  value,
  label: value[0].toUpperCase() + value.slice(1),
}));
const ICON = { x: 0, y: 0, width: 21, height: 21 };
const MOST_MISSING_SHOWN = 48;

const draft = useDraft();
const { sets, set, brush } = draft;
const nameFault = ref<string>();
const change = (changes: Partial<TerrainSet>, key?: string): void =>
  draft.changeSet({ ...set.value!, ...changes }, key);
const terrainChoices = computed(
  () => set.value?.terrains.map(({ name }, index) => ({ value: index + 1, label: name })) ?? [],
);
const layouts = computed(() =>
  (Object.entries(TERRAIN_LAYOUTS) as [LayoutId, TerrainLayout][])
    .filter(([, { kinds }]) => set.value && placeCount(set.value) === 8 && kinds.includes(set.value.kind))
    .map(([value, { label }]) => ({ value, label })),
);
const patterns = computed(() => {
  const { terrain } = brush.value;
  if (!set.value?.terrains[terrain - 1] || set.value.tiles.length === 0) return undefined;
  const ground = usualGround(set.value, terrain);
  const names = [terrain, ground].flatMap((number) => set.value!.terrains[number - 1]?.name ?? []);
  return {
    ...coverage(set.value, terrain, ground),
    title: names.join(' on '),
    regions: regionsOf(set.value, showsCentres(set.value)),
  };
});

// An undo or another set may take away what the brush holds.
watchEffect(() => {
  const count = set.value?.terrains.length ?? 1;
  if (brush.value.terrain > count) brush.value.terrain = count;
  if (brush.value.ground > count || brush.value.ground === brush.value.terrain) brush.value.ground = 0;
  if (!layouts.value.some(({ value }) => value === brush.value.layout)) brush.value.layout = undefined;
});

function unused(stem: string, taken: readonly { name: string }[]): string {
  for (let number = taken.length + 1; ; number++)
    if (!taken.some(({ name }) => name === `${stem} ${number}`)) return `${stem} ${number}`;
}

function shapeOfSelectedMap(): CellShape {
  const layout = tilemapLayout(useSelection().primary?.components ?? {});
  if (layout?.kind !== 'staggered') return layout?.kind === 'isometric' ? 'diamond' : 'square';
  if (!isHexagonal(layout)) return 'diamond';
  return layout.stagger.axis === 'y' ? 'pointy hexagon' : 'flat hexagon';
}

function addSet(): void {
  const fresh = newTerrainSet(unused('Set', sets.value), 'corner');
  draft.changeSets([
    ...sets.value,
    {
      ...fresh,
      shape: shapeOfSelectedMap(),
      outside: 'joined',
      terrains: [{ ...fresh.terrains[0], name: 'Terrain 1' }],
    },
  ]);
  draft.showTerrains(fresh.name);
  brush.value.terrain = 1;
}

function removeSet(): void {
  draft.changeSets(sets.value.toSpliced(brush.value.set, 1));
  draft.showTerrains();
}

function rename(text: string): void {
  const name = text.trim();
  const isTaken = sets.value.some((other) => other !== set.value && other.name === name);
  nameFault.value = name === '' ? 'A set needs a name.' : isTaken ? 'Another set has that name.' : undefined;
  if (!nameFault.value) change({ name });
}

function addTerrain(): void {
  const { terrains } = set.value!;
  change({
    terrains: [...terrains, { name: unused('Terrain', terrains), color: terrainColor(terrains.length) }],
  });
  brush.value.terrain = terrains.length + 1;
}

function changeTerrain(index: number, changes: Partial<TerrainSet['terrains'][number]>): void {
  const { terrains, name } = set.value!;
  change(
    { terrains: terrains.with(index, { ...terrains[index], ...changes }) },
    `${name} ${index} ${Object.keys(changes)[0]}`,
  );
}

/** Patterns of four sides say nothing about six. */
function setShape(shape: CellShape): void {
  change({ shape, tiles: placeCount({ shape }) === placeCount(set.value!) ? set.value!.tiles : [] });
}

function allow(transform: TerrainSet['transforms'][number], on: boolean): void {
  change({
    transforms: TRANSFORMS.map(([each]) => each).filter((each) =>
      each === transform ? on : set.value!.transforms.includes(each),
    ),
  });
}
</script>

<template>
  <UiEmptyState
    v-if="!set"
    title="No terrain sets yet"
    hint="A set holds terrains that meet, such as grass, sand and water."
  >
    <UiButton :icon="Plus" @click="addSet">New Terrain Set</UiButton>
  </UiEmptyState>
  <template v-else>
    <div class="line">
      <UiSelect
        v-model="brush.set"
        class="ui-spacer"
        label="Terrain set"
        :options="sets.map(({ name }, value) => ({ value, label: name }))"
      />
      <UiIconButton :icon="Plus" label="New Terrain Set" @click="addSet" />
      <UiIconButton :icon="Trash2" label="Remove terrain set" @click="removeSet" />
    </div>
    <UiField label="Name" :error="nameFault"
      ><UiTextInput :model-value="set.name" label="Set name" @commit="rename"
    /></UiField>
    <UiField label="Matches"
      ><UiSegmented
        :model-value="set.kind"
        label="Matches"
        :options="KINDS"
        @update:model-value="change({ kind: $event })"
    /></UiField>

    <div class="terrains" role="radiogroup" aria-label="Terrain to paint">
      <div
        v-for="(terrain, index) in set.terrains"
        :key="index"
        class="line"
        :class="{ chosen: brush.terrain === index + 1 }"
        @pointerdown="brush.terrain = index + 1"
      >
        <input
          v-model="brush.terrain"
          type="radio"
          :value="index + 1"
          :aria-label="`Paint ${terrain.name}`"
        />
        <input
          type="color"
          :aria-label="`Colour of ${terrain.name}`"
          :value="terrain.color"
          @input="changeTerrain(index, { color: ($event.target as HTMLInputElement).value })"
        />
        <UiTextInput
          :model-value="terrain.name"
          :label="`Name of terrain ${index + 1}`"
          @commit="$event.trim() && changeTerrain(index, { name: $event.trim() })"
        />
        <UiNumberInput
          class="weight"
          :model-value="terrain.weight ?? 1"
          :label="`Weight of ${terrain.name}`"
          data-tooltip="Weight"
          :min="0"
          :step="0.1"
          @update:model-value="changeTerrain(index, { weight: $event === 1 ? undefined : $event })"
        />
        <UiIconButton
          :icon="Trash2"
          :label="`Remove ${terrain.name}`"
          small
          :disabled="set.terrains.length === 1"
          @click="draft.changeSet(withoutTerrain(set, index + 1))"
        />
      </div>
      <label class="line" :class="{ chosen: brush.terrain === 0 }">
        <input v-model="brush.terrain" type="radio" :value="0" aria-label="Erase" />
        <Eraser :size="14" aria-hidden="true" /><span class="ui-spacer">Erase</span>
        <UiButton variant="ghost" :icon="Plus" :disabled="set.terrains.length >= 255" @click="addTerrain"
          >Add Terrain</UiButton
        >
      </label>
    </div>

    <UiField label="Brush">
      <UiSelect
        :model-value="brush.layout ?? 'hand'"
        label="Brush"
        :options="[{ value: 'hand', label: 'Paint by hand' }, ...layouts]"
        @update:model-value="brush.layout = $event === 'hand' ? undefined : ($event as LayoutId)"
      />
    </UiField>
    <UiField v-if="brush.layout" label="Lying on">
      <UiSelect
        v-model="brush.ground"
        label="Lying on"
        :options="[
          { value: 0, label: 'Nothing' },
          ...terrainChoices.filter(({ value }) => value !== brush.terrain),
        ]"
      />
    </UiField>

    <template v-if="patterns">
      <p class="ui-muted" role="status">
        {{ patterns.title }} has {{ patterns.total - patterns.missing.length }} of
        {{ countOf(patterns.total, 'pattern') }}.
        {{ patterns.missing.length > 0 ? 'No tile has these:' : '' }}
      </p>
      <div class="missing">
        <svg
          v-for="pattern in patterns.missing.slice(0, MOST_MISSING_SHOWN)"
          :key="pattern.join()"
          width="21"
          height="21"
          aria-hidden="true"
        >
          <path
            v-for="[place, points] in patterns.regions"
            :key="place"
            :d="pathIn(ICON, points)"
            :fill="set.terrains[pattern[place] - 1]?.color ?? 'none'"
          />
        </svg>
      </div>
    </template>

    <h3>On the map</h3>
    <UiField label="Cells"
      ><UiSelect :model-value="set.shape" label="Cell shape" :options="SHAPES" @update:model-value="setShape"
    /></UiField>
    <UiField label="Off the map">
      <UiSelect
        :model-value="set.outside"
        label="Off the map"
        :options="[
          { value: 'joined' as const, label: 'More of the same' },
          { value: 0, label: 'Nothing' },
          ...terrainChoices,
        ]"
        @update:model-value="change({ outside: $event })"
      />
    </UiField>
    <UiCheckbox
      v-if="set.kind !== 'corner' && set.tiles.length > 0"
      :model-value="showsCentres(set)"
      label="Paint whole cells, which join their like"
      data-tooltip="Each tile’s centre says its terrain. Without this, the brush paints the sides between cells."
      @update:model-value="draft.changeSet(withCentres(set, $event))"
    />
    <div class="line transforms" role="group" aria-label="Further uses of a tile">
      <UiCheckbox
        v-for="[transform, label] in TRANSFORMS"
        :key="transform"
        :model-value="set.transforms.includes(transform)"
        :label
        @update:model-value="allow(transform, $event)"
      />
    </div>
    <UiCheckbox
      v-if="set.transforms.length > 0"
      :model-value="set.prefer_plain"
      label="Only where no tile fits as drawn"
      @update:model-value="change({ prefer_plain: $event })"
    />
  </template>
</template>

<style scoped>
.terrains {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  padding: 2px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.terrains > * {
  padding: 2px var(--space-1);
  border-radius: var(--radius);
}
.chosen {
  background: var(--bg-selected);
}
[type='radio'] {
  flex: none;
  margin: 0 2px;
}
.weight {
  flex: none;
  width: 40px;
}
.missing {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);
}
.missing svg {
  background: var(--bg-app);
  box-shadow: 0 0 0 1px var(--border);
}
.transforms {
  gap: var(--space-3);
}
</style>
