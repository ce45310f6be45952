<script setup lang="ts">
// The rows inside an object, a union, a list or a map.
import { computed, ref } from 'vue';
import { sameItems } from '../../../core/base/same';
import {
  defaultValue,
  FREE_JSON,
  labelOf,
  membersOf,
  type Field,
  type ObjectField,
  type UnionField,
} from '../../../core/components';
import { isJsonArray, type Json, type JsonPath } from '../../../core/json/value';
import type { MenuEntry } from '../../kit';
import { entryMenu, itemMenu } from './collections';
import type { FieldEdit } from './field-edit';
import FieldRow from './FieldRow.vue';
import { useStartingState } from './host';
import { childValues, isMixed, sharedKeys, type Values } from './values';

const props = defineProps<{
  field: Field;
  name: string;
  path: JsonPath;
  values: Values;
  edit: FieldEdit;
  only?: readonly string[];
}>();

interface Row {
  readonly step: string | number;
  readonly label: string;
  readonly field: Field;
  readonly menu?: readonly MenuEntry[];
  readonly removable?: boolean;
  readonly advanced?: boolean;
}

const PAGE = 25;
const limit = ref(PAGE);
const expanded = ref(false);

function memberRows(field: ObjectField | UnionField): Row[] {
  const { values } = props;
  const undecided = field.kind === 'union' && isMixed(childValues(values, field.tag));
  const members = membersOf(field, undecided ? null : values[0]);
  const applies = ({ when }: Field): boolean =>
    !when ||
    childValues(values, when.field).some((value) =>
      when.is.includes(value ?? defaultValue(members[when.field]) ?? null),
    );
  const known = Object.entries(members)
    .filter(([, member]) => applies(member))
    .map(([step, member]) => ({
      step,
      field: member,
      label: labelOf(step, member),
      advanced: member.advanced,
    }));
  const unknown = sharedKeys(values).filter((key) => !Object.hasOwn(members, key));
  return [
    ...known,
    ...unknown.map((step) => ({ step, label: step, field: FREE_JSON, menu: [], removable: true })),
  ];
}

/** Rows are made only for the page on show, since a list may be huge. */
const contents = computed((): { rows: Row[]; total: number } => {
  const { field, values, edit } = props;
  if (field.kind === 'list') {
    const total = values.reduce<number>(
      (least, list) => Math.min(least, isJsonArray(list) ? list.length : 0),
      Infinity,
    );
    const rows = Array.from({ length: Math.min(total, limit.value) }, (_, step) => ({
      step,
      label: field.itemLabels?.[step] ?? String(step + 1),
      field: field.item,
      menu: field.indexed ? [] : itemMenu(step, total, edit),
      removable: !field.indexed,
    }));
    return { rows, total };
  }
  if (field.kind === 'map') {
    const keys = sharedKeys(values);
    const rows = keys.slice(0, limit.value).map((step) => ({
      step,
      label: step,
      field: field.value,
      menu: field.indexed ? [] : entryMenu(step, values, edit),
      removable: !field.indexed,
    }));
    return { rows, total: keys.length };
  }
  const rows =
    field.kind === 'object' || field.kind === 'union'
      ? memberRows(field).filter(({ step }) => props.only?.includes(String(step)) ?? true)
      : [];
  return { rows, total: rows.length };
});

/** An advanced field comes out once it is set, unless the format makes every payload set it. */
const isTucked = (row: Row): boolean =>
  !!row.advanced &&
  (!!row.field.required || childValues(props.values, row.step).every((value) => value === undefined));
const tucked = computed(() => contents.value.rows.filter(isTucked));
const rows = computed(() =>
  contents.value.rows.filter((row) => expanded.value || !tucked.value.includes(row)),
);
/** Of many items or entries, only those added while the list is on show start open. */
const startsFolded = useStartingState(() => {
  const many = ['list', 'map'].includes(props.field.kind) && contents.value.total > 2;
  return new Set(many ? contents.value.rows.map(({ step }) => step) : []);
});
const given = new Map<Row['step'], { path: JsonPath; values: Values }>();
/** Only vectors are compared by content, since a long list may have been changed in place. */
const isSameValue = (a: Json | undefined, b: Json | undefined): boolean =>
  isJsonArray(a) && isJsonArray(b)
    ? a.length <= 4 && (a === b || sameItems(a, b))
    : a === b && typeof a !== 'object';

/** A row's path and values, as the same arrays while they are unchanged, so that the row is not drawn again. */
function placeOf({ step }: Row): { path: JsonPath; values: Values } {
  const next = { path: [...props.path, step], values: childValues(props.values, step) };
  const last = given.get(step);
  if (last && sameItems(last.path, next.path) && sameItems(last.values, next.values, isSameValue))
    return last;
  given.set(step, next);
  return next;
}

const isOwnHeading = ({ field, step }: Row): boolean => field.kind === 'union' && field.tag === step;
const remaining = computed(() => contents.value.total - contents.value.rows.length);
</script>

<template>
  <template v-for="row in rows" :key="row.step">
    <!-- A heading called Shape over a choice called Shape would say nothing. -->
    <FieldChildren v-if="isOwnHeading(row)" :field="row.field" :name v-bind="placeOf(row)" :edit />
    <FieldRow
      v-else
      :field="row.field"
      :label="row.label"
      :name="path.length > 0 && name ? `${name} ${row.label}` : row.label"
      v-bind="placeOf(row)"
      :menu="row.menu"
      :removable="row.removable"
      :folded="startsFolded.has(row.step)"
    />
  </template>
  <button v-if="remaining > 0" type="button" class="more" @click="limit *= 2">
    Show more ({{ remaining.toLocaleString('en') }} left)
  </button>
  <button
    v-if="tucked.length > 0"
    type="button"
    class="more"
    :aria-expanded="expanded"
    @click="expanded = !expanded"
  >
    {{ expanded ? 'Fewer fields' : `More fields (${tucked.length})` }}
  </button>
</template>

<style scoped>
.more {
  align-self: start;
  justify-self: start;
  border-radius: var(--radius);
  color: var(--text-faint);
  font-size: var(--font-size-small);
  line-height: 20px;
}
.more:hover {
  color: var(--accent);
}
</style>
