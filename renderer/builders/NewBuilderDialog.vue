<script setup lang="ts">
import { Ellipsis, Mountain, Spline, Trees } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import cave from '../../resources/templates/builders/cave.ts?raw';
import path from '../../resources/templates/builders/path.ts?raw';
import row from '../../resources/templates/builders/row.ts?raw';
import scatter from '../../resources/templates/builders/scatter.ts?raw';
import { UiButton, UiDialog, UiField } from '../ui';

const emit = defineEmits<{ close: [choice?: { name: string; text: string }] }>();

const TEMPLATES = [
  { label: 'Row', name: 'Row', icon: Ellipsis, doc: 'Evenly spaced copies in a line.', text: row },
  {
    label: 'Scatter',
    name: 'Scatter',
    icon: Trees,
    doc: 'Things spread over an area, never too close.',
    text: scatter,
  },
  {
    label: 'Along a path',
    name: 'Fence',
    icon: Spline,
    doc: 'Posts that follow a curve you drag.',
    text: path,
  },
  { label: 'Cave', name: 'Cave', icon: Mountain, doc: 'Rock carved out of seeded noise.', text: cave },
];

const chosen = shallowRef(TEMPLATES[0]);
const typed = ref('');
const name = computed(() => typed.value.trim() || chosen.value.name);
</script>

<template>
  <UiDialog
    title="New Builder"
    description="A builder is a script that makes entities. Start from one that works, and change it while you watch."
    :width="480"
    @close="emit('close')"
    @submit="emit('close', { name, text: chosen.text })"
  >
    <div class="templates" role="radiogroup" aria-label="Template">
      <label v-for="template in TEMPLATES" :key="template.label" :class="{ chosen: template === chosen }">
        <input v-model="chosen" type="radio" name="template" :value="template" :aria-label="template.label" />
        <component :is="template.icon" :size="22" class="icon" aria-hidden="true" />
        <strong>{{ template.label }}</strong>
        <span class="ui-muted">{{ template.doc }}</span>
      </label>
    </div>
    <UiField label="Name">
      <input
        v-model="typed"
        class="ui-input"
        aria-label="Name"
        :placeholder="chosen.name"
        spellcheck="false"
      />
    </UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary">Create</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.templates {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-2);
}
label {
  position: relative;
  display: grid;
  grid-template-columns: auto 1fr;
  align-content: start;
  gap: 2px var(--space-3);
  padding: var(--space-3);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
label:hover {
  background: var(--bg-hover);
}
label.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
}
label:has(:focus-visible) {
  outline: 1px solid var(--accent);
}
label input {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  margin: 0;
  opacity: 0;
  cursor: pointer;
}
.icon {
  grid-row: span 2;
  color: var(--built);
}
</style>
