<script setup lang="ts">
import { computed } from 'vue';
import { formatProblem } from '../../../core/base/problem';
import { fileNameOf } from '../../../core/project';
import { attempt, runAction, useDocuments } from '../../shell/app';
import { UiBanner, UiButton } from '../../kit';
import { useFiles } from './store';

const documents = useDocuments();
const files = useFiles();
const change = computed(() => {
  const found = documents.active && files.outside.get(documents.active.id);
  // Conflict markers have a banner of their own.
  return found?.kind === 'broken' && found.problem.code === 'conflict-markers' ? undefined : found;
});
</script>

<template>
  <UiBanner v-if="documents.active && change" :kind="change.kind === 'broken' ? 'error' : 'warning'">
    <strong>{{ fileNameOf(documents.active.path) }}</strong>
    <template v-if="change.kind === 'broken'">
      on disk cannot be read, so this is its last good version. {{ formatProblem(change.problem) }}
    </template>
    <template v-else-if="change.kind === 'changed'">
      has changed on disk, and you have unsaved edits.</template
    >
    <template v-else> has been deleted or moved. Saving writes it again.</template>
    <template v-if="change.kind !== 'broken'" #actions>
      <template v-if="change.kind === 'changed'">
        <UiButton variant="primary" @click="runAction('merge.outside', documents.active.path)"
          >Merge</UiButton
        >
        <UiButton @click="attempt('files.keepMine', { document: documents.active.id })">Keep mine</UiButton>
        <UiButton @click="attempt('files.revert', { document: documents.active.id })">Take theirs</UiButton>
      </template>
      <template v-else>
        <UiButton @click="runAction('file.save')">Save</UiButton>
        <UiButton @click="runAction('file.close')">Close</UiButton>
      </template>
    </template>
  </UiBanner>
</template>
