<script setup lang="ts">
// For a builder in a prefab instance: whose output shows, and the way back to the prefab's.
import { computed } from 'vue';
import type { Target } from '../../../core/build/ownership';
import { BUILDER } from '../../../core/build/state';
import { fileNameOf } from '../../../core/project';
import type { TargetStatus } from '../../../core/protocol/features/builders';
import { attempt, useDocument } from '../../shell/app';
import { UiBanner, UiButton } from '../../kit';
import { rebuild } from './commands';

const { target, status } = defineProps<{ target: Target; status: TargetStatus }>();

const document = useDocument().id;
const prefab = computed(() => fileNameOf(status.bakedIn ?? target.link!.source));

function revert(): void {
  const { instance, key } = target.link!;
  const field = { kind: 'component', key: BUILDER, path: [] } as const;
  void attempt('prefabs.revert', { document, scopes: [{ instance, key, field }] });
}
</script>

<template>
  <div class="ui-row origin">
    <span
      v-if="status.bakedIn"
      class="ui-muted ui-truncate"
      data-tooltip="Change a param, and it builds for this instance"
    >
      Shows the output of {{ prefab }}
    </span>
    <template v-else>
      <span class="ui-muted ui-truncate">Built for this instance</span>
      <span class="ui-spacer" />
      <button
        type="button"
        class="ui-link"
        :data-tooltip="`Drops its own params, seed and pins, for those of ${prefab}`"
        @click="revert"
      >
        Reset
      </button>
    </template>
  </div>
  <UiBanner v-if="status.bakedIn && status.state === 'outdated'" kind="warning">
    {{ prefab }} has not been built from its present inputs.
    <template #actions><UiButton @click="rebuild(target.id)">Rebuild Prefab</UiButton></template>
  </UiBanner>
</template>

<style scoped>
.origin {
  height: var(--row-height);
}
</style>
