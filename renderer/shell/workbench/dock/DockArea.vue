<script setup lang="ts">
import { onMounted, onUnmounted, ref, useTemplateRef, watch } from 'vue';
import { contributions, navigation, provideDocument, useDocuments, useProject } from '../../app';
import { painted } from '../../../kit/painted';
import DocumentFrame from '../DocumentFrame.vue';
import { Dock, dock } from './dock';
import './dock.css';

const [documents, project] = [useDocuments(), useProject()];
provideDocument(() => documents.active);

const panels = contributions('panels');
const element = useTemplateRef('element');
const stopListening = navigation.showPanel.on((id) => dock.value?.show(id));

const waiting = ref(panels.map(({ id }) => id));
/** The longest that the other panels wait for the first picture. */
const PICTURE_MS = 450;

/** The Hierarchy and then the Viewport are shown before the others are made. */
async function bringIn(): Promise<void> {
  const admit = (first: string): void => void (waiting.value = waiting.value.filter((id) => id !== first));
  admit('hierarchy');
  // The documents follow their project's name, and may miss the first frame.
  await painted();
  await painted();
  admit('viewport');
  const admitAll = (): void => {
    stopWaiting();
    waiting.value = [];
  };
  const stopWaiting = navigation.drawn.on(admitAll);
  setTimeout(admitAll, documents.editable && dock.value?.seen.has('viewport') ? PICTURE_MS : 0);
}

watch(
  () => project.known,
  (known) => known && bringIn(),
  { immediate: true },
);
/** The page can start before its window has a size, and a layout made for none would be kept. */
function layOutOnceSized(): void {
  if (element.value!.clientHeight === 0) return sizes.observe(element.value!);
  sizes.disconnect();
  dock.value = new Dock(element.value!, panels);
}
const sizes = new ResizeObserver(layOutOnceSized);
onMounted(layOutOnceSized);
onUnmounted(() => {
  sizes.disconnect();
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
    <Teleport v-if="dock?.seen.has(panel.id) && !waiting.includes(panel.id)" :to="dock.hosts.get(panel.id)">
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
