<script setup lang="ts">
// `v-model` follows each keystroke. `commit` fires on Enter or on leaving a changed field; Esc restores it.
import { ref, watch } from 'vue';

const props = defineProps<{ modelValue: string; label: string; invalid?: boolean }>();
const emit = defineEmits<{ 'update:modelValue': [text: string]; commit: [text: string] }>();

const draft = ref(props.modelValue);
let original: string | undefined;
watch(
  () => props.modelValue,
  (text) => (draft.value = text),
);

function type(event: Event): void {
  original ??= draft.value;
  draft.value = (event.target as HTMLInputElement).value;
  emit('update:modelValue', draft.value);
}

function commit(): void {
  if (original !== undefined && draft.value !== original) emit('commit', draft.value);
  original = undefined;
}

function leave(): void {
  commit();
  draft.value = props.modelValue;
}

function cancel(): void {
  if (original === undefined) return;
  draft.value = original;
  original = undefined;
  emit('update:modelValue', draft.value);
}
</script>

<template>
  <input
    class="ui-input"
    :value="draft"
    :aria-label="label"
    :aria-invalid="invalid"
    spellcheck="false"
    @input="type"
    @blur="leave"
    @keydown.enter="commit"
    @keydown.esc="cancel"
  />
</template>
