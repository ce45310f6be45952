<script setup lang="ts">
import { SlidersHorizontal } from 'lucide-vue-next';
import { onBeforeUnmount, ref, shallowRef, watch } from 'vue';
import { useDocuments, useSelection } from '../../shell/app';
import { UiEmptyState, UiPanel } from '../../kit';
import EntityInspector from './EntityInspector.vue';
import SceneInspector from './SceneInspector.vue';

const documents = useDocuments();
const selection = useSelection();

/** Comparing this many entities at every step of a drag would slow the drag down. */
const MANY = 300;
const MANY_REFRESH_MS = 250;

const entities = shallowRef(selection.entities);
let timer: ReturnType<typeof setTimeout> | undefined;

function refresh(): void {
  clearTimeout(timer);
  timer = undefined;
  entities.value = selection.entities;
}

// Each selection gets controls of its own, so that half-typed text cannot land on the next one.
const subject = ref(0);
watch([() => selection.ids, () => documents.activeId], () => {
  subject.value++;
  refresh();
});
watch(
  () => documents.version,
  () => (selection.ids.length < MANY ? refresh() : (timer ??= setTimeout(refresh, MANY_REFRESH_MS))),
);
onBeforeUnmount(() => clearTimeout(timer));
</script>

<template>
  <UiPanel>
    <div class="inspector">
      <div class="sections">
        <UiEmptyState
          v-if="!documents.active || documents.active.failure"
          :icon="SlidersHorizontal"
          title="Nothing to inspect"
          hint="Open a scene and select an entity."
        />
        <EntityInspector v-else-if="entities.length > 0" :key="subject" :entities />
        <SceneInspector v-else :key="-subject - 1" />
      </div>
    </div>
  </UiPanel>
</template>

<style scoped>
.inspector {
  container-type: inline-size;
}
.sections {
  --label-width: clamp(72px, 34cqw, 160px);
}
</style>
