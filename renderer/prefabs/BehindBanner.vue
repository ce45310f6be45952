<script setup lang="ts">
import { computed } from 'vue';
import { fileNameOf } from '../../core/project';
import { UiBanner, UiButton } from '../ui';
import { update } from './commands';
import { count } from './labels';
import { usePrefabs } from './store';

const prefabs = usePrefabs();
const message = computed(() => {
  const behind = [...prefabs.placed.values()].filter((prefab) => prefab.behind > 0);
  const total = behind.reduce((sum, prefab) => sum + prefab.behind, 0);
  if (total === 0) return undefined;
  const files = behind.length === 1 ? fileNameOf(behind[0].source) : count(behind.length, 'prefab');
  return `${count(total, 'instance')} of ${files} ${total === 1 ? 'is' : 'are'} behind the file. Play and export use the file.`;
});
</script>

<template>
  <UiBanner v-if="message" kind="warning">
    {{ message }}
    <template #actions><UiButton @click="update">Update Instances</UiButton></template>
  </UiBanner>
</template>
