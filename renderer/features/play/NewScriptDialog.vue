<script setup lang="ts">
import { Coins, DoorOpen, Footprints, Gamepad2, Move, Route, Zap } from 'lucide-vue-next';
import { computed, ref, shallowRef, watch } from 'vue';
import { slugOf } from '../../../core/base/ids';
import type { ScriptTemplateName } from '../../../core/protocol/features/play';
import { useProject, useSelection } from '../../shell/app';
import { UiButton, UiDialog, UiField, UiTextInput } from '../../kit';
import UiCards from '../../kit/UiCards.vue';

const emit = defineEmits<{
  close: [choice?: { name: string; template: ScriptTemplateName; reuse: boolean }];
}>();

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
  {
    id: 'topDown',
    label: 'Top-down player',
    icon: Gamepad2,
    doc: 'Walks by keys or gamepad, and on into the next room. Sets up a body and the tag "player".',
  },
  {
    id: 'door',
    label: 'Door',
    icon: DoorOpen,
    doc: 'Takes the player to an entity in any room. It can be locked.',
  },
  {
    id: 'trigger',
    label: 'Trigger',
    icon: Zap,
    doc: 'Unlocks a door in any room when the player touches it.',
  },
  { id: 'patrol', label: 'Patrol', icon: Route, doc: 'Walks along a path that you drag in the viewport.' },
] as const;
/** These keep their settings in a component, so one script serves every door of a game. */
const SHARED: readonly ScriptTemplateName[] = ['door', 'trigger', 'patrol'];

const [project, { primary }] = [useProject(), useSelection()];
const chosen = shallowRef<(typeof TEMPLATES)[number]>(TEMPLATES[0]);
const ownName = slugOf(primary?.name || 'script');
const suggested = computed(() => (SHARED.includes(chosen.value.id) ? chosen.value.id : ownName));
const name = ref<string>(ownName);
watch(suggested, (next, last) => name.value === last && (name.value = next));
const exists = computed(() => project.index.has(`scripts/${name.value.trim()}.ts`));
const reuse = computed(() => exists.value && !!primary && chosen.value.id !== 'mover');
const fault = computed(() => {
  if (name.value.trim() === '') return 'A script needs a name.';
  return exists.value && !reuse.value ? 'There is a script of that name.' : undefined;
});
</script>

<template>
  <UiDialog
    title="New Script"
    :description="`It goes into the scripts folder${primary ? ', and onto the selection' : ''}.`"
    :width="680"
    @close="emit('close')"
    @submit="fault || emit('close', { name: name.trim(), template: chosen.id, reuse })"
  >
    <UiCards v-model="chosen" label="Template" :cards="TEMPLATES" :columns="2" />
    <UiField label="Name" :error="fault"
      ><UiTextInput v-model="name" label="Name" :invalid="!!fault"
    /></UiField>
    <p v-if="reuse" class="ui-muted" role="status">There is a script of that name. It is used as it is.</p>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!!fault">{{
        reuse ? 'Use It' : 'Create'
      }}</UiButton>
    </template>
  </UiDialog>
</template>
