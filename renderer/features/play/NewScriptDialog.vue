<script setup lang="ts">
import { Coins, Footprints, Move } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import type { ScriptTemplateName } from '../../../core/protocol/features/play';
import { useProject, useSelection } from '../../shell/app';
import { UiButton, UiDialog, UiField, UiTextInput } from '../../kit';
import UiCards from '../../kit/UiCards.vue';

const emit = defineEmits<{ close: [choice?: { name: string; template: ScriptTemplateName }] }>();

const TEMPLATES = [
  {
    id: 'mover',
    label: 'Simple',
    icon: Move,
    doc: 'Moves with the arrow keys. A start for a script of your own.',
  },
  {
    id: 'platformer',
    label: 'Platformer player',
    icon: Footprints,
    doc: 'Runs and jumps. Also sets up a rigid body, a collider and the tag "player".',
  },
  {
    id: 'pickup',
    label: 'Pickup',
    icon: Coins,
    doc: 'Adds to the score when the player touches it. Also sets up a sensor.',
  },
] as const;

const [project, { primary }] = [useProject(), useSelection()];
const chosen = shallowRef<(typeof TEMPLATES)[number]>(TEMPLATES[0]);
const name = ref(primary?.name?.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-') || 'script');
const fault = computed(() => {
  if (name.value.trim() === '') return 'A script needs a name.';
  return project.index.has(`scripts/${name.value.trim()}.ts`) ? 'There is a script of that name.' : undefined;
});
</script>

<template>
  <UiDialog
    title="New Script"
    :description="`It goes into the scripts folder${primary ? ', and onto the selection' : ''}.`"
    :width="520"
    @close="emit('close')"
    @submit="fault || emit('close', { name: name.trim(), template: chosen.id })"
  >
    <UiCards v-model="chosen" label="Template" :cards="TEMPLATES" />
    <UiField label="Name" :error="fault"
      ><UiTextInput v-model="name" label="Name" :invalid="!!fault"
    /></UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!!fault">Create</UiButton>
    </template>
  </UiDialog>
</template>
