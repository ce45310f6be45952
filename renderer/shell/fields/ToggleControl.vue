<script setup lang="ts">
import type { BooleanField } from '../../../core/components';
import { UiCheckbox } from '../../kit';
import type { FieldEdit } from './field-edit';
import { isMixed, type Values } from './values';

defineProps<{ field: BooleanField; name: string; values: Values; edit: FieldEdit }>();
</script>

<template>
  <!-- A refused click must not leave the box ticked, so the error is part of the key. -->
  <UiCheckbox
    :key="edit.error"
    :model-value="values.every((value) => value === true)"
    :mixed="isMixed(values)"
    :label="name"
    hide-label
    @update:model-value="edit.set($event)"
  />
  <span class="ui-spacer" />
</template>
