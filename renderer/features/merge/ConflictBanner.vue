<script setup lang="ts">
import { GitMerge } from 'lucide-vue-next';
import { computed } from 'vue';
import { runAction } from '../../shell/app';
import { UiBanner, UiButton } from '../../kit';
import { useMerge } from './store';

const merge = useMerge();
const first = computed(() => merge.marked.at(0));
const others = computed(() => merge.marked.length - 1);
</script>

<template>
  <UiBanner v-if="first" kind="warning">
    <strong>{{ first.file }}</strong> has an unresolved git conflict at line {{ first.line }}.
    <template v-if="others > 0">{{
      others === 1 ? 'So does one more file.' : `So do ${others} more files.`
    }}</template>
    <template #actions>
      <UiButton variant="primary" :icon="GitMerge" @click="runAction('merge.markers', first.file)">
        Resolve conflicts…
      </UiButton>
    </template>
  </UiBanner>
</template>
