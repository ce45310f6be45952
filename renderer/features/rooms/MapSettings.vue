<script setup lang="ts">
import { Globe } from 'lucide-vue-next';
import { countOf, UiSection } from '../../kit';
import GridSettings from './GridSettings.vue';
import { useRooms } from './store';

const store = useRooms();
</script>

<template>
  <UiSection v-if="store.map" title="World map" :icon="Globe">
    <div class="rows">
      <GridSettings />
      <p class="ui-muted">
        {{ countOf(store.places.length, 'room') }}. Select one to see its scene, place and depth.
      </p>
    </div>
  </UiSection>
</template>

<style scoped>
.rows {
  display: grid;
  gap: var(--space-2);
}
</style>
