<script setup lang="ts">
// What the inspector shows while nothing is selected: the document's own settings.
import { Braces, Settings } from 'lucide-vue-next';
import { computed } from 'vue';
import { f } from '../../../core/components';
import { DEFAULT_PIXELS_PER_UNIT, drawsByHierarchy, pixelsPerUnit } from '../../../core/edit';
import { getPath, type JsonObject } from '../../../core/json/value';
import { contributions, request, useDocument } from '../../shell/app';
import { applyChange, FieldGroup, provideDocumentHost } from '../../shell/fields';
import { countOf, UiButton, UiSection } from '../../kit';
import { editDeclarations } from './declarations/open';
import LayerNames from './LayerNames.vue';

const FIELDS = f.object({
  name: f.text({ label: 'Scene name' }),
  pixelsPerUnit: f.float({
    default: DEFAULT_PIXELS_PER_UNIT,
    above: 0,
    step: 1,
    doc: 'How many pixels of an image make one world unit when it is added.',
  }),
  drawOrder: f.choice(['id', 'hierarchy'], {
    doc: 'What is in front at the same layer and Z: what the hierarchy lists later, or else the deeper entity and then the later id.',
  }),
});

const { live, kind } = useDocument();
const metadata = computed(() => live.header.metadata);
const settings = computed((): JsonObject => ({
  name: metadata.value.name ?? '',
  pixelsPerUnit: pixelsPerUnit(metadata.value),
  drawOrder: drawsByHierarchy(metadata.value) ? 'hierarchy' : 'id',
}));

// A drag's relative changes start from here, as they do from an entity's record elsewhere.
const starts = new WeakMap<object, JsonObject>();

provideDocumentHost({
  entities: () => [],
  send({ document, entities, path, change }) {
    if (!starts.has(entities)) starts.set(entities, settings.value);
    const value = applyChange(change, getPath(starts.get(entities), path));
    if (path[0] === 'name')
      return request('edit.setSceneName', { document, name: (value as string) || undefined });
    return request('edit.setSceneSetting', { document, path: path.map(String), value });
  },
});
</script>

<template>
  <UiSection
    v-if="kind !== 'worldmap'"
    :title="kind === 'prefab' ? 'Prefab settings' : 'Scene settings'"
    :icon="Settings"
  >
    <FieldGroup :field="FIELDS" :values="[settings]" />
  </UiSection>
  <component :is="section" v-for="(section, index) in contributions('documentSections')" :key="index" />
  <LayerNames v-if="kind !== 'worldmap'" :metadata />
  <div v-if="kind !== 'worldmap'" class="footer">
    <UiButton :icon="Braces" @click="editDeclarations()">Project Components…</UiButton>
    <p class="ui-muted">{{ countOf(live.size, 'entity', 'entities') }}. Select one to edit it.</p>
  </div>
</template>

<style scoped>
.footer {
  display: grid;
  gap: var(--space-3);
  padding: var(--space-3);
  text-align: center;
}
</style>
