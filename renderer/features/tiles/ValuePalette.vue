<script setup lang="ts">
// What a value grid is painted with, in place of a sheet's tiles.
import { BrickWall, Ellipsis, Pin, Plus, WandSparkles } from 'lucide-vue-next';
import { computed } from 'vue';
import { isRuleLayer } from '../../../core/build/rule-layers/layer';
import { readersOf } from '../../../core/build/rule-layers/reading';
import { valueGrid } from '../../../core/components';
import type { Json } from '../../../core/json/value';
import { stampOfFrame } from '../../../core/tiles';
import { displayName } from '../../../core/world';
import { attempt, navigation, runAction, useDocuments, useSelection } from '../../shell/app';
import { showRewriteReport, showUpdateReport } from '../../shell/assets/uses';
import { fromHsv, parseHex, toHex } from '../../shell/fields/color';
import { promptDialog, showContextMenu, toast, UiButton, UiIconButton, type MenuEntry } from '../../kit';
import BrushBar from './BrushBar.vue';
import SavedStamps from './SavedStamps.vue';
import { useLayers } from './layer-list';
import { useTiles } from './store';

const [tiles, documents, selection] = [useTiles(), useDocuments(), useSelection()];
const values = computed(() => Object.entries(tiles.values ?? {}).sort(([a], [b]) => a.localeCompare(b)));
const chosen = computed(
  () =>
    new Set(tiles.brush && 'stamp' in tiles.brush ? tiles.brush.stamp.tiles.map((tile) => tile?.frame) : []),
);
const layers = computed(() =>
  readersOf(documents.active!.live, useLayers().all.filter(isRuleLayer), tiles.target!),
);

function choose(frame: string): void {
  tiles.choose({ stamp: stampOfFrame(frame) });
}

function set(label: string, path: string[], value: Json): Promise<unknown> {
  const target = { document: documents.activeId!, entities: [tiles.target!.id!], component: valueGrid.type };
  return attempt('edit.setField', { ...target, label, path: ['values', ...path], value });
}

function askName(title: string, value?: string): Promise<string | undefined> {
  const isTaken = (name: string): boolean => name !== value && Object.hasOwn(tiles.values!, name);
  const validate = (name: string): string | undefined =>
    isTaken(name) ? 'The grid has that value already.' : undefined;
  return promptDialog({ title, label: 'Name', placeholder: 'water', value, validate });
}

async function add(): Promise<void> {
  const name = await askName('New Value');
  if (name === undefined) return;
  const color = fromHsv({ hue: (68 + values.value.length * 137) % 360, saturation: 0.65, value: 0.9 });
  await set('Add value', [name], { color: [...color, 1] });
  choose(name);
}

function offerUpdate(document: number, ids: readonly string[]): void {
  async function run(): Promise<void> {
    const reports = [];
    for (const layer of ids) reports.push((await attempt('rules.updateUsers', { document, layer })) ?? []);
    const all = reports.flat();
    showUpdateReport({
      updated: [...new Set(all.flatMap(({ updated }) => updated))],
      problems: all.flatMap(({ problems }) => problems),
    });
  }
  toast('Closed scenes keep their tiles, but count as out of date.', {
    action: { label: 'Update Them', run },
  });
}

function menuOf(name: string): MenuEntry[] {
  const value = { document: documents.activeId!, entity: tiles.target!.id!, name };
  const rename = async (): Promise<void> => {
    const to = await askName('Rename Value', name);
    if (to === undefined || to === name) return;
    const [wasChosen, ids] = [chosen.value.has(name), layers.value.map(({ id }) => id!)];
    const report = await attempt('rules.renameValue', { ...value, to });
    if (!report) return;
    if (wasChosen) choose(to);
    showRewriteReport(report, 'Check this code', 'This code spells out the old name of the value.');
    if (report.rewritten.length > 0 && ids.length > 0) offerUpdate(value.document, ids);
  };
  const share = async (): Promise<void> => {
    const report = await attempt('rules.shareValue', value);
    if (report) showUpdateReport(report);
  };
  return [
    { label: 'Rename…', run: rename },
    { label: 'Copy to All Grids with These Rules', disabled: layers.value.length === 0, run: share },
    { label: 'Delete with Its Cells', danger: true, run: () => attempt('rules.deleteValue', value) },
  ];
}
</script>

<template>
  <BrushBar />
  <div class="values" role="group" aria-label="Values">
    <div
      v-for="[name, { color, solid }] in values"
      :key="name"
      class="value"
      :class="{ chosen: chosen.has(name) }"
      @contextmenu="showContextMenu($event, menuOf(name))"
    >
      <input
        type="color"
        :value="toHex(color.slice(0, 3))"
        :aria-label="`Colour of ${name}`"
        @change="set('Set colour', [name, 'color'], parseHex(($event.target as HTMLInputElement).value, 4)!)"
      />
      <button type="button" class="name ui-truncate" :aria-pressed="chosen.has(name)" @click="choose(name)">
        {{ name }}
      </button>
      <UiIconButton
        :icon="BrickWall"
        :label="`${name} is solid`"
        :pressed="solid"
        small
        @click="set(solid ? 'Make value passable' : 'Make value solid', [name, 'solid'], !solid)"
      />
      <UiIconButton
        :icon="Ellipsis"
        :label="`More for ${name}`"
        small
        @click="showContextMenu($event, menuOf(name))"
      />
    </div>
    <div class="actions">
      <UiButton variant="ghost" :icon="Plus" @click="add">New Value</UiButton>
      <div v-for="layer in layers" :key="layer.id" class="ui-row">
        <UiButton variant="ghost" :icon="WandSparkles" @click="navigation.editRules.emit(layer.id!)"
          >Rules of {{ displayName(layer) }}</UiButton
        >
        <UiIconButton
          :icon="Pin"
          :label="`Paint over ${displayName(layer)}`"
          small
          @click="selection.select([layer.id!])"
        />
      </div>
      <UiButton variant="ghost" :icon="Plus" @click="runAction('rules.newLayer')">New Rule Layer</UiButton>
      <SavedStamps />
    </div>
  </div>
</template>

<style scoped>
.values {
  flex: 1;
  min-height: 0;
  padding: var(--space-2);
  overflow: auto;
}
.value {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  height: 28px;
  padding: 0 var(--space-1);
  border-radius: var(--radius);
}
.value:hover {
  background: var(--bg-hover);
}
.value.chosen {
  background: var(--bg-selected);
}
.name {
  flex: 1;
  height: 100%;
  padding-left: var(--space-1);
  text-align: left;
}
input {
  flex: none;
  width: 20px;
  height: 20px;
  padding: 0;
  border: 0;
  background: none;
  cursor: pointer;
}
input::-webkit-color-swatch-wrapper {
  padding: 0;
}
input::-webkit-color-swatch {
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
}
.actions {
  display: flex;
  flex-direction: column;
  align-items: start;
  margin-top: var(--space-1);
}
</style>
