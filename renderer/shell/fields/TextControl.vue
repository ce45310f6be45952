<script setup lang="ts">
// Text, or a field that is either text or a number, such as a block's name or its material.
import { computed } from 'vue';
import { formOf, type EitherField, type TextField } from '../../../core/components';
import { numberOf } from '../../../core/json/value';
import { useGivenDocument } from '../app';
import type { FieldEdit } from './field-edit';
import { useFieldHost } from './host';
import PickerButton from './PickerButton.vue';
import { NO_SUGGESTIONS, suggestions } from './suggestions';
import TextBox from './TextBox.vue';
import { isMixed, type Values } from './values';

const { field, values, edit } = defineProps<{
  field: TextField | EitherField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const given = useGivenDocument();
const host = useFieldHost();
const hints = computed(() => formOf(field, '') as TextField);
const text = computed(() => (typeof values[0] === 'string' ? values[0] : String(numberOf(values[0]) ?? '')));

function submit(typed: string): Promise<boolean> {
  if (typed === '' && field.nullable) return edit.set(field.optional ? undefined : null);
  return edit.set(field.kind === 'either' && /^-?\d+(\.\d+)?$/.test(typed) ? Number(typed) : typed);
}
</script>

<template>
  <TextBox
    :name
    :text
    :mixed="isMixed(values)"
    :multiline="hints.multiline || text.includes('\n')"
    :placeholder="field.nullable ? 'None' : undefined"
    :invalid="edit.error !== undefined"
    :submit
  />
  <PickerButton
    v-if="hints.suggest"
    :name
    :source="suggestions(given, hints.suggest, host)"
    :current="text"
    :empty="NO_SUGGESTIONS[hints.suggest]"
    @pick="edit.set($event)"
  />
</template>
