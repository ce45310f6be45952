<script setup lang="ts">
import { computed, onMounted, watch } from 'vue';
import { contributions, useDocuments, useProject } from '../app';
import { UiHost } from '../../kit';
import DockArea from './dock/DockArea.vue';
import { dispatchShortcuts } from './keys/dispatch';
import { connectNativeMenu } from './native-menu';
import StatusBar from './StatusBar.vue';
import TopBar from './TopBar.vue';
import { welcomeShown } from './welcome';
import WelcomeScreen from './WelcomeScreen.vue';

const project = useProject();
const documents = useDocuments();
const dialogs = contributions('dialogs');
const welcoming = computed(() => project.known && (project.name === undefined || welcomeShown.value));

watch([() => project.index, () => documents.activeId], () => (welcomeShown.value = false));

onMounted(() => {
  dispatchShortcuts();
  connectNativeMenu();
});
</script>

<template>
  <div class="window">
    <TopBar />
    <main :aria-busy="!project.known">
      <!-- A start nearly always opens a project, so the dock is laid out while that is read. -->
      <div v-if="!project.known || project.name !== undefined" class="layer" :inert="welcoming">
        <DockArea />
      </div>
      <WelcomeScreen v-if="welcoming" class="layer" />
    </main>
    <StatusBar />
  </div>
  <component :is="dialog" v-for="(dialog, index) in dialogs" :key="index" />
  <UiHost />
</template>

<style scoped>
.window {
  display: grid;
  grid-template: auto minmax(0, 1fr) auto / minmax(0, 1fr);
  height: 100%;
}
main {
  position: relative;
}
.layer {
  position: absolute;
  inset: 0;
  isolation: isolate;
}
</style>
