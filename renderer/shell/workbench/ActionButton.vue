<script setup lang="ts">
// An icon button for a row of the action table.
import { computed } from 'vue';
import { UiIconButton } from '../../kit';
import { menuItemOf } from './menus';

const props = defineProps<{ action: string }>();
const item = computed(() => menuItemOf(props.action));
</script>

<template>
  <UiIconButton
    v-if="item?.icon"
    :icon="item.icon"
    :label="item.label"
    :shortcut="item.shortcut"
    :pressed="item.checked"
    :disabled="item.disabled"
    @click="item.run?.()"
  />
</template>
