<script setup lang="ts">
import { findAction, runAction } from '../app';
import { UiIconButton } from '../ui';

const { id } = defineProps<{ id: string }>();
const action = findAction(id)!;
</script>

<template>
  <UiIconButton
    :icon="action.icon!"
    :label="action.label"
    :shortcut="action.shortcuts?.[0]"
    :pressed="action.checked?.()"
    :disabled="action.enabled?.() === false"
    @click="runAction(id)"
  />
</template>
