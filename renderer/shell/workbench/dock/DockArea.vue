<script setup lang="ts">
import { onMounted, onUnmounted, useTemplateRef } from 'vue';
import { contributions, navigation, provideDocument, useDocuments } from '../../app';
import DocumentFrame from '../DocumentFrame.vue';
import { Dock, dock } from './dock';
import './dock.css';

const documents = useDocuments();
provideDocument(() => documents.active);

const panels = contributions('panels');
const element = useTemplateRef('element');
const stopListening = navigation.showPanel.on((id) => dock.value?.show(id));

onMounted(() => (dock.value = new Dock(element.value!, panels)));
onUnmounted(() => {
  stopListening();
  dock.value?.dispose();
  dock.value = undefined;
});

function isOnTab(event: MouseEvent): boolean {
  return (event.target as Element).closest('.dv-tab') !== null;
}
</script>

<template>
  <div
    ref="element"
    class="dock"
    @click="isOnTab($event) && dock?.leaveTab()"
    @dblclick="isOnTab($event) && dock?.toggleMaximised()"
  />
  <template v-for="panel in panels" :key="panel.id">
    <Teleport v-if="dock?.seen.has(panel.id)" :to="dock.hosts.get(panel.id)">
      <DocumentFrame v-if="panel.id === 'viewport'"><component :is="panel.component" /></DocumentFrame>
      <component :is="panel.component" v-else />
    </Teleport>
  </template>
</template>

<style scoped>
.dock {
  position: absolute;
  inset: 0 var(--space-1);
}
</style>
