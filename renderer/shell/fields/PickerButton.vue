<script setup lang="ts">
import { ChevronsUpDown } from 'lucide-vue-next';
import { UiIconButton, UiPopover } from '../../kit';
import type { PickerSource } from './picker';
import PickerList from './PickerList.vue';

defineProps<{ name: string; source: PickerSource; current?: string; empty?: string }>();
const emit = defineEmits<{ pick: [value: string] }>();
const open = defineModel<boolean>('open', { default: false });

function pick(value: string): void {
  open.value = false;
  emit('pick', value);
}
</script>

<template>
  <UiPopover v-model:open="open" align="end">
    <template #trigger>
      <slot><UiIconButton :icon="ChevronsUpDown" :label="`Choose ${name}`" small /></slot>
    </template>
    <PickerList style="width: 270px" :label="name" :source :current :empty @pick="pick" />
  </UiPopover>
</template>
