<script setup lang="ts">
import { computed } from 'vue';
import { sameMembers } from '../../../core/base/same';
import type { Entity } from '../../../core/world';
import { contributions } from '../../shell/app';
import { countOf, stableList } from '../../kit';
import AddComponent from './AddComponent.vue';
import ComponentSection from './ComponentSection.vue';
import EntityHeader from './EntityHeader.vue';
import TransformSection from './TransformSection.vue';

const { entities } = defineProps<{ entities: readonly Entity[] }>();

/** For the sections that do not show the transform, so that a drag does not draw them again. */
const unmoved = stableList(
  () => entities,
  (a, b) => sameMembers(a, b, 'transform'),
);

const allSections = contributions('inspectorSections').toSorted((a, b) => a.order - b.order);
const sections = computed(() => allSections.filter((section) => section.applies(entities)));
const between = (from: number, to: number): typeof allSections =>
  sections.value.filter(({ order }) => order >= from && order < to);

/** How many of the entities have each component. */
const counts = computed(() => {
  const found = new Map<string, number>();
  for (const { components } of unmoved.value)
    for (const key of Object.keys(components)) found.set(key, (found.get(key) ?? 0) + 1);
  return found;
});

/** What draws the entity comes first, and Kiln's additions to it straight after. */
const LEADING = [
  'kiln.builder',
  'sindri.sprite',
  'kiln.sprite',
  'sindri.animation.sprite',
  'sindri.shape',
  'sindri.tilemap',
  'kiln.tilemap',
];
const rank = (key: string): number =>
  LEADING.includes(key) ? LEADING.indexOf(key) : LEADING.length + Number(!key.startsWith('sindri.'));
const shared = stableList(() =>
  [...counts.value.keys()]
    .filter((key) => counts.value.get(key) === entities.length)
    .sort()
    .sort((a, b) => rank(a) - rank(b)),
);
</script>

<template>
  <EntityHeader :entities="unmoved" />
  <component :is="section.component" v-for="section in between(-Infinity, 0)" :key="section.id" :entities />
  <TransformSection :entities />
  <component :is="section.component" v-for="section in between(0, 100)" :key="section.id" :entities />
  <ComponentSection v-for="key in shared" :key :entities="unmoved" :component-key="key" />
  <component :is="section.component" v-for="section in between(100, Infinity)" :key="section.id" :entities />
  <div class="footer">
    <p v-if="counts.size > shared.length" class="ui-muted">
      Not shown: {{ countOf(counts.size - shared.length, 'component') }} that only some of the selection have.
    </p>
    <AddComponent :entities="unmoved" :shared />
  </div>
</template>

<style scoped>
.footer {
  display: grid;
  gap: var(--space-2);
  padding: var(--space-3);
}
</style>
