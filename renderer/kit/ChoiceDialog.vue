<script setup lang="ts">
import type { Choice } from './dialogs';
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';

const { cancelLabel = 'Cancel' } = defineProps<{
  title: string;
  message?: string;
  details?: readonly string[];
  choices: readonly Choice[];
  cancelLabel?: string | null;
}>();
const emit = defineEmits<{ close: [value?: string] }>();
</script>

<template>
  <UiDialog :title :description="message" :width="choices.length > 2 ? 520 : 440" @close="emit('close')">
    <template v-if="details?.length" #default>
      <ul class="details">
        <li v-for="(line, index) in details" :key="index">{{ line }}</li>
      </ul>
    </template>
    <template #footer>
      <UiButton v-if="cancelLabel" @click="emit('close')">{{ cancelLabel }}</UiButton>
      <UiButton
        v-for="choice in choices"
        :key="choice.value"
        :variant="choice.variant"
        @click="emit('close', choice.value)"
      >
        {{ choice.label }}
      </UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.details {
  max-height: 240px;
  padding: var(--space-2) var(--space-3);
  overflow: auto;
  border-radius: var(--radius);
  background: var(--bg-app);
  line-height: 1.7;
  list-style: none;
  overflow-wrap: anywhere;
  user-select: text;
}
</style>
