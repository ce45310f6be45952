<script setup lang="ts">
import { SlidersHorizontal } from 'lucide-vue-next';
import { ref, watch } from 'vue';
import { useDocuments, useSelection } from '../app';
import { UiEmptyState, UiPanel } from '../ui';
import EntityInspector from './EntityInspector.vue';
import SceneInspector from './SceneInspector.vue';

const documents = useDocuments();
const selection = useSelection();

// Each selection gets controls of its own, so that half-typed text cannot land on the next one.
const subject = ref(0);
watch([() => selection.ids, () => documents.activeId], () => subject.value++);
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
        <EntityInspector
          v-else-if="selection.entities.length > 0"
          :key="subject"
          :entities="selection.entities"
        />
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
