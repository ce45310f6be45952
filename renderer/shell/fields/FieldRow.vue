<script setup lang="ts">
// Any field, for one or many targets. Lists, maps and objects nest further rows.
import { Ellipsis, Plus, X } from 'lucide-vue-next';
import { computed, watch, type Component } from 'vue';
import { defaultValue, formOf, presentValue, type Field } from '../../../core/components';
import { isJsonArray, isJsonObject, type JsonPath } from '../../../core/json/value';
import {
  countOf,
  showContextMenu,
  UiCheckbox,
  UiDropdownMenu,
  UiIconButton,
  type MenuEntry,
} from '../../kit';
import AssetControl from './AssetControl.vue';
import ChoiceControl from './ChoiceControl.vue';
import { addEntry, addItem } from './collections';
import ColorControl from './ColorControl.vue';
import EntityControl from './EntityControl.vue';
import { useFieldEdit } from './field-edit';
import FieldChildren from './FieldChildren.vue';
import FieldLine from './FieldLine.vue';
import { useStartingState } from './host';
import NumberControl from './NumberControl.vue';
import TextControl from './TextControl.vue';
import ToggleControl from './ToggleControl.vue';
import { JSON_TYPES, jsonTypeOf, MIXED, type Values } from './values';
import VectorControl from './VectorControl.vue';

const props = defineProps<{
  field: Field;
  label: string;
  /** The accessible name: the label, after those of the rows around it. */
  name: string;
  path: JsonPath;
  /** As stored: undefined where the field is absent. */
  values: Values;
  /** What the list or map around it can do with it. */
  menu?: readonly MenuEntry[];
  removable?: boolean;
  /** Starts closed, as one of many. */
  folded?: boolean;
}>();

const CONTROLS: Partial<Record<Field['kind'], Component>> = {
  number: NumberControl,
  boolean: ToggleControl,
  text: TextControl,
  either: TextControl,
  choice: ChoiceControl,
  color: ColorControl,
  vector: VectorControl,
  asset: AssetControl,
  entity: EntityControl,
};
/** These show "nothing" as an empty box, and so need no switch. */
const BLANKABLE: readonly Field['kind'][] = ['text', 'either', 'asset', 'entity', 'json'];
const OPEN_UP_TO = 8;

const edit = useFieldEdit(() => props.path);
const shown = computed(() => {
  const fallback = defaultValue(props.field);
  return props.values.map((value) => (value === undefined ? fallback : value));
});
const free = computed(() => props.field.kind === 'json');
const form = computed((): Field => {
  const [first] = shown.value;
  if (free.value) return jsonTypeOf(first).field;
  return isJsonObject(first) || isJsonArray(first) ? formOf(props.field, first) : props.field;
});
const clashing = computed(
  () => free.value && shown.value.some((value) => jsonTypeOf(value).field.kind !== form.value.kind),
);

const switchable = computed(() => !!props.field.nullable && !BLANKABLE.includes(props.field.kind));
const absent = computed(() =>
  switchable.value ? shown.value.filter((value) => value === null || value === undefined).length : 0,
);
const usable = computed(() => absent.value === 0 && !clashing.value);
const collection = computed(() =>
  form.value.kind === 'list' || form.value.kind === 'map' ? form.value : undefined,
);
const bulk = computed(() => !!collection.value?.bulk);
const nests = computed(
  () => usable.value && !bulk.value && ['object', 'union', 'list', 'map'].includes(form.value.kind),
);
const growable = computed(() => nests.value && !!collection.value && !collection.value.indexed);

const sizes = computed(() =>
  shown.value.map((value) =>
    isJsonArray(value) ? value.length : isJsonObject(value) ? Object.keys(value).length : 0,
  ),
);
const summary = computed(() => {
  if (clashing.value) return MIXED;
  if (form.value.kind === 'json') return 'null';
  if (!usable.value || (form.value.kind !== 'list' && form.value.kind !== 'map')) return '';
  if (sizes.value.some((size) => size !== sizes.value[0])) return MIXED;
  return form.value.kind === 'list'
    ? countOf(sizes.value[0], 'item')
    : countOf(sizes.value[0], 'entry', 'entries');
});

const open = useStartingState(
  () =>
    !props.folded && props.path.length < 5 && (form.value.kind !== 'list' || sizes.value[0] <= OPEN_UP_TO),
);
watch(
  () => (form.value.kind === 'vector' ? JSON.stringify(shown.value[0]) : shown.value[0]),
  () => (edit.error = undefined),
);

function setPresent(present: boolean): void {
  open.value = true;
  if (present) void edit.set((current) => current ?? presentValue(props.field));
  else void edit.set(props.field.optional ? undefined : null);
}

function add(): void {
  open.value = true;
  if (form.value.kind === 'list') void addItem(form.value, edit);
  else if (form.value.kind === 'map') void addEntry(form.value, shown.value, edit, props.name);
}

function entries(): MenuEntry[] {
  const types = JSON_TYPES.map((type) => ({
    label: type.label,
    checked: type.holds(shown.value[0]),
    run: () => edit.set((current) => (type.holds(current) ? current : type.from(current))),
  }));
  const resettable = !props.menu && !props.field.required && !bulk.value;
  return [
    free.value && { label: 'Type', children: types },
    ...(props.menu ?? []),
    resettable && {
      label: 'Reset to Default',
      disabled: props.values.every((value) => value === undefined),
      run: () => edit.set(undefined),
    },
    props.removable && { label: 'Remove', run: () => edit.set(undefined) },
  ];
}
</script>

<template>
  <FieldLine
    :label
    :name
    :path
    :doc="field.doc"
    :error="edit.error"
    :open="nests ? open : undefined"
    @update:open="open = $event"
    @menu="showContextMenu($event, entries())"
  >
    <UiCheckbox
      v-if="switchable"
      :model-value="absent === 0"
      :mixed="absent > 0 && absent < shown.length"
      :label="`Set ${name}`"
      hide-label
      class="switch"
      @update:model-value="setPresent"
    />
    <component
      :is="CONTROLS[form.kind]"
      v-if="usable && CONTROLS[form.kind]"
      :field="form"
      :name
      :values="shown"
      :edit
      v-bind="free && form.kind === 'number' ? { free } : {}"
    />
    <span v-else class="summary ui-truncate">{{ summary }}</span>
    <UiIconButton v-if="growable" :icon="Plus" :label="`Add to ${name}`" small @click="add" />
    <UiDropdownMenu v-if="free || menu?.length" :items="entries" align="end">
      <UiIconButton :icon="Ellipsis" :label="`Options of ${name}`" small />
    </UiDropdownMenu>
    <UiIconButton
      v-if="removable && !free"
      :icon="X"
      :label="`Remove ${name}`"
      small
      @click="edit.set(undefined)"
    />
    <template #nested><FieldChildren :field="form" :name :path :values="shown" :edit /></template>
  </FieldLine>
</template>

<style scoped>
.summary {
  flex: 1;
  color: var(--text-faint);
}
.switch {
  flex: none;
  margin-right: 2px;
}
</style>
