<script setup lang="ts">
// Field controls over a value that is in no document.
import { provide } from 'vue';
import { fieldAt, withFieldValue, type Fields, type ObjectField } from '../../../../core/components';
import type { JsonObject } from '../../../../core/json/value';
import { applyChange, FIELD_HOST, FieldGroup } from '../../../shell/fields';

const { fields, value } = defineProps<{ fields: Fields; value: JsonObject }>();
const emit = defineEmits<{ change: [value: JsonObject] }>();
let dragStart: JsonObject | undefined;

provide(FIELD_HOST, {
  entities: () => [],
  async write(path, change, dragging) {
    const field: ObjectField = { kind: 'object', fields };
    const from = dragging ? (dragStart ??= value) : value;
    const next = applyChange(change, fieldAt(field, from, path).value);
    emit('change', withFieldValue(field, from, path, next) as JsonObject);
  },
  endDrag(cancelled) {
    if (cancelled && dragStart) emit('change', dragStart);
    dragStart = undefined;
  },
});
</script>

<template>
  <FieldGroup :field="{ kind: 'object', fields }" :values="[value]" :only="Object.keys(fields)" />
</template>
