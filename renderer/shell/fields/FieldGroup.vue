<script setup lang="ts">
// The rows for the members of one object, with no heading of their own. Needs a FIELD_HOST above it.
import type { Field } from '../../../core/components';
import type { JsonPath } from '../../../core/json/value';
import { useFieldEdit } from './field-edit';
import FieldChildren from './FieldChildren.vue';
import type { Values } from './values';

const { path = [] } = defineProps<{
  field: Field;
  values: Values;
  path?: JsonPath;
  only?: readonly string[];
}>();
const edit = useFieldEdit(() => path);
</script>

<template>
  <div class="field-group"><FieldChildren :field name="" :path :values :edit :only /></div>
</template>

<style scoped>
.field-group {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
</style>
