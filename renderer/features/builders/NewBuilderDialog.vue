<script setup lang="ts">
import { Castle, Ellipsis, Grip, Mountain, Spline, Trees } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import cave from '../../../resources/templates/builders/cave.ts?raw';
import dungeon from '../../../resources/templates/builders/dungeon.ts?raw';
import forest from '../../../resources/templates/builders/forest.ts?raw';
import path from '../../../resources/templates/builders/path.ts?raw';
import row from '../../../resources/templates/builders/row.ts?raw';
import scatter from '../../../resources/templates/builders/scatter.ts?raw';
import { UiButton, UiDialog, UiField } from '../../kit';
import UiCards from '../../kit/UiCards.vue';

const emit = defineEmits<{ close: [choice?: { name: string; text: string }] }>();

const TEMPLATES = [
  { label: 'Row', name: 'Row', icon: Ellipsis, doc: 'Evenly spaced copies in a line.', text: row },
  {
    label: 'Scatter',
    name: 'Scatter',
    icon: Grip,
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
  {
    label: 'Forest',
    name: 'Forest',
    icon: Trees,
    doc: 'Trees on painted ground, clear of houses and roads.',
    text: forest,
  },
  {
    label: 'Dungeon',
    name: 'Dungeon',
    icon: Castle,
    doc: 'Rooms and corridors, from a start to an exit.',
    text: dungeon,
  },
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
    <UiCards v-model="chosen" label="Template" :cards="TEMPLATES" :columns="2" />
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
