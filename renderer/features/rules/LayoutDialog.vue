<script setup lang="ts">
// Starts a group of rules from tiles that are laid out in one of the common ways.
import { computed, ref, shallowRef } from 'vue';
import { RULE_LAYOUTS, rulesFromLayout } from '../../../core/rules';
import type { TerrainLayout } from '../../../core/sheet';
import type { Stamp } from '../../../core/tiles';
import TilePalette from '../../shell/assets/TilePalette.vue';
import type { TileSheet } from '../../shell/assets/tile-sheet';
import { UiButton, UiDialog, UiField, UiSelect } from '../../kit';
import { addGroup } from './commands';
import { useRules } from './store';
import { comfortableScale } from './tiles';

const { sheet } = defineProps<{ sheet: TileSheet }>();
const emit = defineEmits<{ close: [] }>();

const names = useRules().values.map(([name]) => name);
const value = ref(names.at(0));
const block = shallowRef<Stamp>();

const rowsOf = ({ masks, columns }: TerrainLayout): number => Math.ceil(masks.length / columns);
const layout = computed(() =>
  RULE_LAYOUTS.find((one) => one.columns === block.value?.columns && rowsOf(one) === block.value.rows),
);
const chosen = computed(() => new Set(block.value?.tiles.flatMap((tile) => tile?.frame ?? [])));
const known = RULE_LAYOUTS.map(({ label }) => label).join('; ');

async function create(): Promise<void> {
  if (!layout.value || value.value === undefined) return;
  const { columns, tiles } = block.value!;
  const subject = { kind: 'value', name: value.value } as const;
  const made = rulesFromLayout(
    layout.value,
    subject,
    value.value,
    (column, row) => tiles[row * columns + column]?.frame,
  );
  await addGroup(value.value, made);
  emit('close');
}
</script>

<template>
  <UiDialog
    title="Rules from a Layout"
    :description="`Drag over a block of tiles that join up. Its size tells the layout: ${known}.`"
    :width="720"
    @close="emit('close')"
    @submit="create"
  >
    <UiField label="For the value"><UiSelect v-model="value" label="Value" :options="names" /></UiField>
    <div class="sheet">
      <TilePalette :source="sheet" :scale="comfortableScale(sheet, 48)" :chosen @choose="block = $event" />
    </div>
    <template #footer>
      <span v-if="layout" role="status">{{ layout.label }}</span>
      <span v-else-if="block" class="ui-error" role="status"
        >No layout is {{ block.columns }} × {{ block.rows }}.</span
      >
      <span class="ui-spacer" />
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!layout || value === undefined"
        >Add Rules</UiButton
      >
    </template>
  </UiDialog>
</template>

<style scoped>
.sheet {
  overflow: auto;
}
</style>
