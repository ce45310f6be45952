<script setup lang="ts">
// The weight, tags and typed data of the selected tiles.
import { Plus, Trash2, X } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { getKey, jsonEqual, withKey, type Json } from '../../../core/json/value';
import {
  DATA_TYPES,
  dataTypesOf,
  sheetTiles,
  withDataTypes,
  withTiles,
  type DataType,
} from '../../../core/sheet';
import { UiButton, UiCheckbox, UiField, UiIconButton, UiSelect, UiTextInput } from '../../kit';
import { useDraft } from './draft';

const TYPE_LABELS: Record<DataType, string> = {
  bool: 'Yes or no',
  int: 'Whole number',
  float: 'Number',
  text: 'Text',
  color: 'Colour',
  file: 'File',
};

const draft = useDraft();
const { tiles, sheet } = draft;
const newTag = ref('');
const newField = ref<{ name: string; type: DataType }>({ name: '', type: 'bool' });
const fault = ref<{ name: string; message: string }>();
const types = computed(() => dataTypesOf(sheet.value));
const tags = computed(() =>
  [...new Set([...sheetTiles(sheet.value).values()].flatMap((tile) => tile.tags))].sort(),
);

/** What the selected tiles have, as a text field shows it. */
function shared(values: readonly (Json | undefined)[]): { modelValue: string; placeholder: string } {
  const [first] = values;
  if (values.some((value) => !jsonEqual(value, first))) return { modelValue: '', placeholder: 'Mixed' };
  return {
    modelValue: typeof first === 'string' ? first : (JSON.stringify(first) ?? ''),
    placeholder: 'None',
  };
}
const valuesOf = (name: string): (Json | undefined)[] => tiles.value.map(({ data }) => getKey(data, name));
const ticks = (states: readonly boolean[]): { modelValue: boolean; mixed: boolean } => ({
  modelValue: states.every(Boolean),
  mixed: states.some(Boolean) && !states.every(Boolean),
});

function setWeight(text: string): void {
  const weight = text.trim() === '' ? 1 : Number(text);
  fault.value =
    weight >= 0 && weight < Infinity ? undefined : { name: '', message: 'A weight is a number from 0 up.' };
  if (!fault.value) draft.changeTiles(() => ({ weight }));
}

function setTag(tag: string, on: boolean): void {
  if (tag !== '')
    draft.changeTiles((tile) => ({
      tags: [...tile.tags.filter((other) => other !== tag), ...(on ? [tag] : [])].sort(),
    }));
  newTag.value = '';
}

function selectTagged(tag: string): void {
  draft.selected.value = [...sheetTiles(sheet.value)]
    .filter(([, tile]) => tile.tags.includes(tag))
    .map(([name]) => name);
}

function setValue(name: string, value: Json | undefined, key?: string): void {
  fault.value = undefined;
  draft.changeTiles(({ data }) => ({ data: withKey(data, name, value) }), key);
}

function setText(name: string, type: DataType, text: string): void {
  if (text.trim() === '') return setValue(name, undefined);
  if (type !== 'int' && type !== 'float') return setValue(name, text);
  if ((type === 'int' ? Number.isInteger : Number.isFinite)(Number(text)))
    return setValue(name, Number(text));
  fault.value = { name, message: `“${text}” is not a ${TYPE_LABELS[type].toLowerCase()}.` };
}

function addField(): void {
  const name = newField.value.name.trim();
  if (name === '' || types.value.has(name)) return;
  draft.change(withDataTypes(sheet.value, [...types.value, [name, newField.value.type]]));
  newField.value.name = '';
}

function removeField(name: string): void {
  const cleared = withTiles(sheet.value, sheetTiles(sheet.value).keys(), ({ data }) =>
    Object.hasOwn(data, name) ? { data: withKey(data, name, undefined) } : {},
  );
  draft.change(
    withDataTypes(
      cleared,
      [...types.value].filter(([other]) => other !== name),
    ),
  );
}
</script>

<template>
  <UiField label="Weight" :error="fault?.name === '' ? fault.message : undefined">
    <UiTextInput
      v-bind="shared(tiles.map(({ weight }) => weight))"
      label="Weight"
      data-tooltip="How often terrains and the random brush pick it"
      @commit="setWeight"
    />
  </UiField>
  <h3>Tags</h3>
  <div v-for="tag in tags" :key="tag" class="line">
    <UiCheckbox
      v-bind="ticks(tiles.map((tile) => tile.tags.includes(tag)))"
      :label="tag"
      @update:model-value="setTag(tag, $event)"
    />
    <span class="ui-spacer" />
    <button
      type="button"
      class="ui-link"
      :aria-label="`Select the tiles tagged ${tag}`"
      @click="selectTagged(tag)"
    >
      Select all
    </button>
  </div>
  <div class="line">
    <UiTextInput
      v-model="newTag"
      label="New tag"
      placeholder="New tag"
      @keydown.enter.prevent="setTag(newTag.trim(), true)"
    />
    <UiIconButton
      :icon="Plus"
      label="Add tag"
      :disabled="newTag.trim() === ''"
      @click="setTag(newTag.trim(), true)"
    />
  </div>
  <h3>Data</h3>
  <UiField
    v-for="[name, type] in types"
    :key="name"
    :label="name"
    :error="fault?.name === name ? fault.message : undefined"
  >
    <template v-if="type === 'bool'">
      <UiCheckbox
        v-bind="ticks(valuesOf(name).map((value) => value === true))"
        :label="name"
        hide-label
        @update:model-value="setValue(name, $event || undefined)"
      />
      <span class="ui-spacer" />
    </template>
    <template v-else>
      <input
        v-if="type === 'color'"
        type="color"
        :aria-label="`Pick ${name}`"
        :value="shared(valuesOf(name)).modelValue.slice(0, 7) || '#000000'"
        @input="setValue(name, ($event.target as HTMLInputElement).value, `data ${name}`)"
      />
      <UiTextInput
        v-bind="shared(valuesOf(name))"
        :label="name"
        :data-tooltip="TYPE_LABELS[type]"
        @commit="setText(name, type, $event)"
      />
      <UiIconButton :icon="X" :label="`Clear ${name}`" small @click="setValue(name, undefined)" />
    </template>
    <UiIconButton :icon="Trash2" :label="`Remove ${name} from every tile`" small @click="removeField(name)" />
  </UiField>
  <div class="line">
    <UiTextInput
      v-model="newField.name"
      label="New field"
      placeholder="New field"
      @keydown.enter.prevent="addField"
    />
    <UiSelect
      v-model="newField.type"
      label="Type of the new field"
      :options="DATA_TYPES.map((value) => ({ value, label: TYPE_LABELS[value] }))"
    />
    <UiButton :disabled="newField.name.trim() === '' || types.has(newField.name.trim())" @click="addField"
      >Add</UiButton
    >
  </div>
  <p class="ui-muted">Builders and scripts can read a tile’s tags and data.</p>
</template>
