<script setup lang="ts">
import { computed, ref, shallowReactive } from 'vue';
import type { Choice, Conflict, Side } from '../../../core/merge';
import type { PendingMerge } from '../../../core/protocol/features/merge';
import { attempt } from '../../shell/app';
import { UiBanner, UiButton, UiDialog } from '../../kit';
import ConflictCard from './ConflictCard.vue';

const PAGE = 100;
const WORDING = {
  markers: {
    labels: { ours: 'Ours', theirs: 'Theirs' },
    description: 'Choose a side for each conflict. Everything else from both branches is kept.',
    finish: 'Resolve and save',
  },
  disk: {
    labels: { ours: 'Mine', theirs: 'On disk' },
    description:
      'The file and your unsaved edits changed the same things. Everything else from both is kept.',
    finish: 'Merge',
  },
} as const;

const { merge } = defineProps<{ merge: PendingMerge }>();

const wording = computed(() => WORDING[merge.origin]);
const names = computed(() => new Map(merge.names));
const shown = ref(PAGE);
/** The conflicts that were last sent off. If the merge comes back with others, the choices were not enough. */
const submitted = ref<string>();

// A choice is tied to the values that were on show, so it lapses if they change.
const choices = shallowReactive(new Map<string, Choice | undefined>());
const keyOf = (conflict: Conflict): string => JSON.stringify(conflict);
const choiceOf = (conflict: Conflict): Choice | undefined =>
  choices.get(keyOf(conflict)) ?? conflict.suggested;
const undecided = computed(() => merge.conflicts.filter((conflict) => !choiceOf(conflict)).length);
const signature = computed(() => merge.conflicts.map(keyOf).join());

function chooseAll(side: Side): void {
  for (const conflict of merge.conflicts) choices.set(keyOf(conflict), side);
}

function submit(): void {
  if (undecided.value > 0) return;
  submitted.value = signature.value;
  const chosen = merge.conflicts.map((conflict) => [conflict.id, choiceOf(conflict)!] as const);
  void attempt('merge.resolve', { choices: chosen });
}

function cancel(): void {
  void attempt('merge.cancel', {});
}
</script>

<template>
  <UiDialog
    :title="`Resolve conflicts in ${merge.path}`"
    :description="wording.description"
    :width="720"
    @close="cancel"
    @submit="submit"
  >
    <UiBanner v-if="submitted !== undefined && submitted !== signature" kind="warning">
      There is more to decide: your choices led to another conflict, or the file changed.
    </UiBanner>
    <div>
      <ConflictCard
        v-for="conflict in merge.conflicts.slice(0, shown)"
        :key="conflict.id"
        :conflict
        :name="names.get(conflict.entity ?? '')"
        :labels="wording.labels"
        :model-value="choiceOf(conflict)"
        @update:model-value="choices.set(keyOf(conflict), $event)"
      />
      <UiButton v-if="merge.conflicts.length > shown" @click="shown += PAGE">
        Show more ({{ merge.conflicts.length - shown }} left)
      </UiButton>
    </div>
    <template #footer>
      <UiButton v-for="(label, side) in wording.labels" :key="side" variant="ghost" @click="chooseAll(side)">
        All {{ label.toLowerCase() }}
      </UiButton>
      <span class="ui-spacer" />
      <span class="ui-muted" role="status">
        {{ merge.conflicts.length - undecided }} of {{ merge.conflicts.length }} chosen
      </span>
      <UiButton @click="cancel">Cancel</UiButton>
      <UiButton variant="primary" type="submit" :disabled="undecided > 0">{{ wording.finish }}</UiButton>
    </template>
  </UiDialog>
</template>
