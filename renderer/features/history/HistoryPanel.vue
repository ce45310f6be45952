<script setup lang="ts">
import { Save } from 'lucide-vue-next';
import { onUnmounted, shallowRef, watch } from 'vue';
import type { HistoryListing } from '../../../core/protocol/features/documents';
import { attempt, request, useGivenDocument } from '../../shell/app';
import { UiEmptyState, UiList } from '../../kit';

/** A drag changes the state with every frame, and the list need not follow that closely. */
const PAUSE_MS = 80;

const given = useGivenDocument();
const listing = shallowRef<HistoryListing>();
let pause: ReturnType<typeof setTimeout> | undefined;
let stale = false;

async function refresh(): Promise<void> {
  stale = pause !== undefined;
  if (stale) return;
  pause = setTimeout(() => {
    pause = undefined;
    if (stale) void refresh();
  }, PAUSE_MS);
  const document = given.value?.id;
  // The document may close before the request arrives.
  listing.value =
    document === undefined ? undefined : await request('history.list', { document }).catch(() => undefined);
}

watch(() => ({ ...given.value }), refresh, { immediate: true });
onUnmounted(() => clearTimeout(pause));

async function goTo(position: number): Promise<void> {
  if (!given.value || !listing.value) return;
  listing.value = { ...listing.value, position };
  await attempt('history.goTo', { document: given.value.id, position });
  await refresh();
}
</script>

<template>
  <UiEmptyState
    v-if="!listing || listing.rows.length < 2"
    title="No steps yet"
    hint="Each edit is listed here. Click one to go back to it."
  />
  <UiList
    v-else
    v-slot="{ item, index }"
    label="Steps"
    :items="listing.rows"
    :active="listing.position"
    :row-props="(_, index) => ({ onClick: () => goTo(index) })"
    @update:active="goTo"
  >
    <span class="dot" :class="{ current: index === listing.position, undone: index > listing.position }" />
    <span class="ui-truncate ui-spacer" :class="{ undone: index > listing.position }">{{ item.label }}</span>
    <Save
      v-if="item.saved"
      :size="13"
      class="ui-muted"
      role="img"
      aria-hidden="false"
      aria-label="Save point"
      data-tooltip="The file on disk matches this step"
    />
  </UiList>
</template>

<style scoped>
.dot {
  flex: none;
  width: 6px;
  height: 6px;
  margin: 0 2px 0 var(--space-1);
  border-radius: 50%;
  background: var(--border-strong);
}
.current {
  background: var(--accent);
}
.undone {
  opacity: 0.45;
}
</style>
