<script setup lang="ts">
import { computed } from 'vue';
import type { Rule } from '../../../core/rules';
import { UiCheckbox, UiField, UiNumberInput, UiSelect, UiTextInput } from '../../kit';
import { changeRule } from './commands';
import PairInput from './PairInput.vue';
import { useRules } from './store';

const { rule } = defineProps<{ rule: Rule }>();

const SWITCHES = [
  ['flip_x', 'Flip X', 'Also matches mirrored, and then mirrors its tiles'],
  ['flip_y', 'Flip Y', 'Also matches upside down, and then flips its tiles'],
  ['stack', 'Stack', 'Later rules still draw in its cells, behind its tiles'],
] as const;
const SHARES = [
  ['chance', 'Chance %'],
  ['alpha', 'Alpha %'],
] as const;
const JITTERS = [
  ['jitter_x', 'Jitter X'],
  ['jitter_y', 'Jitter Y'],
] as const;
const CHECKERS = [
  { value: 'none', label: 'None' },
  { value: 'horizontal', label: 'Shift rows' },
  { value: 'vertical', label: 'Shift columns' },
] as const;

const rules = useRules();
/** `=` tells a value's name from the first option. */
const outsides = computed(() => [
  { value: 'fails', label: 'No match' },
  { value: '=', label: 'Empty' },
  ...rules.values.map(([name]) => ({ value: `=${name}`, label: name })),
]);

function set(label: string, changes: Partial<Rule>): void {
  void changeRule(rule, `Set ${label.replace(' %', '').toLowerCase()}`, changes);
}

/** The end that was not typed gives way. */
function ordered(pair: Rule['jitter_x'], typed: number): Rule['jitter_x'] {
  return pair && pair[0] > pair[1] ? [pair[typed], pair[typed]] : pair;
}
</script>

<template>
  <div class="options">
    <div class="ui-row switches">
      <UiCheckbox
        v-for="[key, label, tooltip] in SWITCHES"
        :key
        :model-value="!!rule[key]"
        :label
        :data-tooltip="tooltip"
        @update:model-value="set(label, { [key]: $event || undefined })"
      />
    </div>
    <UiField v-for="[key, label] in SHARES" :key :label>
      <UiNumberInput
        :model-value="Math.round((rule[key] ?? 1) * 100)"
        :label
        :min="0"
        :max="100"
        :step="5"
        integer
        @update:model-value="set(label, { [key]: $event < 100 ? $event / 100 : undefined })"
      />
    </UiField>
    <UiField label="Off the grid" data-tooltip="What the pattern finds past the edge of the grid">
      <UiSelect
        :model-value="rule.outside === undefined ? 'fails' : `=${rule.outside}`"
        label="Off the grid"
        :options="outsides"
        @update:model-value="
          set('Off the grid', { outside: $event === 'fails' ? undefined : $event.slice(1) })
        "
      />
    </UiField>
    <UiField label="Rule name">
      <UiTextInput
        :model-value="rule.name ?? ''"
        label="Rule name"
        @commit="set('Name', { name: $event.trim() || undefined })"
      />
    </UiField>
    <PairInput
      label="Every"
      data-tooltip="Only every so many columns and rows"
      :value="rule.every"
      :usual="1"
      :min="1"
      @set="set('Lattice', { every: $event })"
    />
    <template v-if="rule.every">
      <PairInput label="From" :value="rule.phase" @set="set('Lattice', { phase: $event })" />
      <UiField label="Checker">
        <UiSelect
          :model-value="rule.checker ?? 'none'"
          label="Checker"
          :options="CHECKERS"
          @update:model-value="set('Checker', { checker: $event === 'none' ? undefined : $event })"
        />
      </UiField>
    </template>
    <PairInput
      label="Offset"
      data-tooltip="Pixels right and down"
      :value="rule.offset"
      @set="set('Offset', { offset: $event })"
    />
    <PairInput
      v-for="[key, label] in JITTERS"
      :key
      :label
      data-tooltip="The least and the most of a random offset, in pixels"
      :parts="['least', 'most']"
      :value="rule[key]"
      @set="(pair, typed) => set(label, { [key]: ordered(pair, typed) })"
    />
    <PairInput
      v-if="rule.tiles.some((choice) => typeof choice !== 'string')"
      label="Pivot"
      data-tooltip="The part of the stamp that lies on the cell: 0, 0 is its top left, and 1, 1 its bottom right"
      :value="rule.pivot"
      :min="0"
      :max="1"
      :step="0.5"
      @set="set('Pivot', { pivot: $event })"
    />
    <UiCheckbox
      :model-value="!!rule.noise"
      label="Only in patches of noise"
      @update:model-value="
        set('Noise', { noise: $event ? { scale: 0.2, octaves: 2, seed: rule.id } : undefined })
      "
    />
    <template v-if="rule.noise">
      <UiField label="Noise scale" data-tooltip="Smaller gives larger patches">
        <UiNumberInput
          :model-value="rule.noise.scale"
          label="Noise scale"
          :min="0"
          :max="10"
          :step="0.02"
          @update:model-value="set('Noise', { noise: { ...rule.noise!, scale: $event } })"
        />
      </UiField>
      <UiField label="Octaves">
        <UiNumberInput
          :model-value="rule.noise.octaves"
          label="Octaves"
          :min="1"
          :max="8"
          integer
          @update:model-value="set('Noise', { noise: { ...rule.noise!, octaves: $event } })"
        />
      </UiField>
      <UiField label="Noise seed" data-tooltip="Rules with one seed and scale share their patches">
        <UiNumberInput
          :model-value="rule.noise.seed"
          label="Noise seed"
          integer
          @update:model-value="set('Noise', { noise: { ...rule.noise!, seed: $event } })"
        />
      </UiField>
    </template>
  </div>
</template>

<style scoped>
.options {
  --label-width: 68px;
  display: grid;
  min-height: 0;
  overflow: auto;
  grid-template-columns: repeat(auto-fill, minmax(160px, 1fr));
  align-content: start;
  gap: var(--space-1) var(--space-3);
}
.switches {
  grid-column: 1 / -1;
  gap: var(--space-3);
}
</style>
