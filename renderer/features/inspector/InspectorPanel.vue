<script setup lang="ts">
import { SlidersHorizontal } from 'lucide-vue-next';
import { ref, watch } from 'vue';
import { useGivenDocument } from '../../shell/app';
import { UiEmptyState, UiPanel } from '../../kit';
import { ENTITY_DROP } from '../../shell/fields';
import EntityInspector from './EntityInspector.vue';
import SceneInspector from './SceneInspector.vue';
import { choosingComponent } from './state';

const document = useGivenDocument();

// Controls that nobody has used go on to the next selection, which is far quicker than making new ones.
// Used ones are thrown away, so that half-typed text, an error or an open list cannot land on another entity.
const generation = ref(0);
let used = false;
const noteUse = Object.fromEntries(
  ['focusin', 'pointerdown', 'click', 'contextmenu', 'drop', ENTITY_DROP].map((type) => [
    `${type}Capture`,
    () => (used = true),
  ]),
);
watch(
  () => document.value?.selection.ids,
  () => {
    if (used || choosingComponent.value) generation.value++;
    used = false;
  },
);
</script>

<template>
  <UiPanel>
    <div class="inspector" v-on="noteUse">
      <div class="sections">
        <UiEmptyState
          v-if="!document || document.failure"
          :icon="SlidersHorizontal"
          title="Nothing to inspect"
          hint="Open a scene and select an entity."
        />
        <EntityInspector
          v-else-if="document.selection.ids.length > 0"
          :key="`${document.id}:${generation}`"
        />
        <SceneInspector v-else :key="document.id" />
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
