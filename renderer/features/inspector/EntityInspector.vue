<script setup lang="ts">
import { computed, onBeforeUnmount, ref, shallowRef, watch } from 'vue';
import { ROOM_ID } from '../../../core/rooms';
import type { Entity } from '../../../core/world';
import { contributions, useDocument } from '../../shell/app';
import { countOf, stableList } from '../../kit';
import { inOrder } from '../../shell/fields';
import AddComponent from './AddComponent.vue';
import ComponentSection from './ComponentSection.vue';
import EntityHeader from './EntityHeader.vue';
import TransformSection from './TransformSection.vue';

/** Comparing this many entities at every step of a drag would slow the drag down. */
const MANY = 300;
const MANY_REFRESH_MS = 250;

const document = useDocument();
const { selection } = document;
const entities = shallowRef(selection.entities);
const latest = shallowRef(selection.current);
/** Tells one selection from the next, for the parts that features add: those are made anew for each. */
const subject = ref(0);
let timer: ReturnType<typeof setTimeout> | undefined;

function refresh(): void {
  clearTimeout(timer);
  timer = undefined;
  entities.value = selection.entities;
  latest.value = selection.current;
}

watch(
  () => selection.ids,
  () => {
    subject.value++;
    refresh();
  },
);
watch(
  () => (selection.ids.length < MANY ? selection.current : document.state),
  () => (selection.ids.length < MANY ? refresh() : (timer ??= setTimeout(refresh, MANY_REFRESH_MS))),
);
onBeforeUnmount(() => clearTimeout(timer));

const moving = (): readonly Entity[] => latest.value;

/** A room's place is in its component, on a world map and in its own scene alike. */
const placeable = computed(() => document.kind !== 'worldmap' && selection.ids.some((id) => id !== ROOM_ID));

const allSections = contributions('inspectorSections').toSorted((a, b) => a.order - b.order);
const sections = computed(() => allSections.filter((section) => section.applies(entities.value, document)));
const between = (from: number, to: number): typeof allSections =>
  sections.value.filter(({ order }) => order >= from && order < to);

/** How many of the entities have each component. */
const counts = computed(() => {
  const found = new Map<string, number>();
  for (const { components } of entities.value)
    for (const key of Object.keys(components)) found.set(key, (found.get(key) ?? 0) + 1);
  return found;
});

const shared = stableList(() =>
  inOrder([...counts.value.keys()].filter((key) => counts.value.get(key) === entities.value.length)),
);
</script>

<template>
  <EntityHeader :entities />
  <component
    :is="section.component"
    v-for="section in between(-Infinity, 0)"
    :key="`${section.id}:${subject}`"
    :entities
  />
  <TransformSection v-if="placeable" :entities :moving />
  <component
    :is="section.component"
    v-for="section in between(0, 100)"
    :key="`${section.id}:${subject}`"
    :entities
  />
  <ComponentSection v-for="key in shared" :key :entities :component-key="key" :subject />
  <component
    :is="section.component"
    v-for="section in between(100, Infinity)"
    :key="`${section.id}:${subject}`"
    :entities
  />
  <div class="footer">
    <p v-if="counts.size > shared.length" class="ui-muted">
      Not shown: {{ countOf(counts.size - shared.length, 'component') }} that only some of the selection have.
    </p>
    <AddComponent v-if="document.kind !== 'worldmap'" :shared />
  </div>
</template>

<style scoped>
.footer {
  display: grid;
  gap: var(--space-2);
  padding: var(--space-3);
}
</style>
