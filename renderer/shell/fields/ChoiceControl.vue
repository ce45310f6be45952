<script setup lang="ts">
import { computed } from 'vue';
import { labelOf, type ChoiceField } from '../../../core/components';
import { UiSelect } from '../../kit';
import type { FieldEdit } from './field-edit';
import { isMixed, MIXED, type Values } from './values';

const { field, values } = defineProps<{
  field: ChoiceField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const mixed = computed(() => isMixed(values));
const options = computed(() => field.options.map((value) => ({ value, label: labelOf(value) })));
</script>

<template>
  <UiSelect
    :key="edit.error"
    :model-value="!mixed && typeof values[0] === 'string' ? values[0] : undefined"
    :label="name"
    :options
    :placeholder="mixed ? MIXED : undefined"
    @update:model-value="edit.set($event)"
  />
</template>
