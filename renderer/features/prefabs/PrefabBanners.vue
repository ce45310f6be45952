<script setup lang="ts">
// Above the viewport: where the active document does not agree with the files that it names.
import { computed } from 'vue';
import { fileNameOf } from '../../../core/project';
import { attempt, useDocuments, useSelection } from '../../shell/app';
import { countOf, UiBanner, UiButton } from '../../kit';
import { restore, update } from './commands';
import { lostInstances } from './lost';
import { usePrefabs } from './store';

const documents = useDocuments();
const prefabs = usePrefabs();

const behind = computed(() => {
  const behind = [...prefabs.placed.values()].filter((prefab) => prefab.behind > 0);
  const total = behind.reduce((sum, prefab) => sum + prefab.behind, 0);
  if (total === 0) return undefined;
  const files = behind.length === 1 ? fileNameOf(behind[0].source) : countOf(behind.length, 'prefab');
  return `${countOf(total, 'instance')} of ${files} ${total === 1 ? 'is' : 'are'} behind the file. Play and export use the file.`;
});

const lost = computed(() => [...prefabs.placed.values()].filter(({ lastGood }) => lastGood));
const lostMessage = computed(() => {
  const [{ lastGood }] = lost.value;
  const total = lost.value.reduce((sum, prefab) => sum + prefab.lastGood!.instances, 0);
  const what = lost.value.length > 1 ? `${lost.value.length} prefabs cannot be read` : undefined;
  const cause =
    what ?? `${lastGood!.culprit} ${lastGood!.deleted ? 'has been deleted or moved' : 'cannot be read'}`;
  return `${cause}. ${countOf(total, 'instance')} ${total === 1 ? 'shows' : 'show'} the last good version, and saving loses nothing.`;
});
/** Conflict markers have a banner of their own, and so do moved files. */
const showsLost = computed(
  () => prefabs.oldPaths.length === 0 && lost.value.some(({ lastGood }) => !lastGood!.conflicted),
);

function selectLost(): void {
  useSelection().select(lostInstances().map(({ id }) => id!));
}
</script>

<template>
  <UiBanner v-if="prefabs.oldPaths.length > 0" kind="error">
    This still names <strong>{{ prefabs.oldPaths[0][0] }}</strong>, which is now
    <strong>{{ prefabs.oldPaths[0][1] }}</strong>
    <template v-if="prefabs.oldPaths.length > 1"
      >, and {{ countOf(prefabs.oldPaths.length - 1, 'other old name') }}</template
    >. Undo does not take a move or a rename back.
    <template #actions>
      <UiButton variant="primary" @click="attempt('assets.followMoves', { document: documents.activeId! })"
        >Update References</UiButton
      >
    </template>
  </UiBanner>
  <UiBanner v-if="showsLost" kind="error">
    {{ lostMessage }}
    <template #actions>
      <UiButton v-if="lost.some(({ lastGood }) => lastGood!.deleted)" @click="restore">Restore File</UiButton>
      <UiButton @click="selectLost">Select Instances</UiButton>
    </template>
  </UiBanner>
  <UiBanner v-if="behind" kind="warning">
    {{ behind }}
    <template #actions><UiButton @click="update">Update Instances</UiButton></template>
  </UiBanner>
</template>
