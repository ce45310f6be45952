<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Prompt } from './dialogs';
import UiButton from './UiButton.vue';
import UiDialog from './UiDialog.vue';

const { prompt } = defineProps<{ prompt: Prompt }>();
const emit = defineEmits<{ close: [text?: string] }>();

const text = ref(prompt.value ?? '');
const answer = computed(() => text.value.trim());
const error = computed(() => (answer.value === '' ? undefined : prompt.validate?.(answer.value)));
const acceptable = computed(() => answer.value !== '' && !error.value);

/** In a path, only the file's name without its extension is likely to change. */
function selectName(event: FocusEvent): void {
  const start = text.value.lastIndexOf('/') + 1;
  const dot = text.value.lastIndexOf('.');
  (event.target as HTMLInputElement).setSelectionRange(start, dot > start ? dot : text.value.length);
}
</script>

<template>
  <UiDialog
    :title="prompt.title"
    :description="prompt.message"
    @close="emit('close')"
    @submit="acceptable && emit('close', answer)"
  >
    <label class="field">
      <span class="ui-muted">{{ prompt.label }}</span>
      <input
        v-model="text"
        class="ui-input"
        :placeholder="prompt.placeholder"
        :aria-invalid="!!error"
        spellcheck="false"
        @focus.once="selectName"
      />
    </label>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="!acceptable">{{
        prompt.confirmLabel ?? 'OK'
      }}</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.field {
  --control-height: 28px;
  display: grid;
  gap: var(--space-1);
}
</style>
