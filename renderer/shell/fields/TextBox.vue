<script setup lang="ts">
import { useDraft } from './draft';
import { MIXED } from './values';

const { text, mixed, submit } = defineProps<{
  name: string;
  text: string;
  mixed?: boolean;
  invalid?: boolean;
  multiline?: boolean;
  placeholder?: string;
  /** The typing stays on show until this has settled. */
  submit: (text: string) => unknown;
}>();
const draft = useDraft(
  () => (mixed ? '' : text),
  (typed) => submit(typed),
);
</script>

<template>
  <component
    :is="multiline ? 'textarea' : 'input'"
    class="ui-input"
    spellcheck="false"
    :value="draft.text.value"
    :placeholder="mixed ? MIXED : placeholder"
    :aria-label="name"
    :aria-invalid="invalid"
    @input="draft.type"
    @blur="draft.commit"
    @keydown.enter.exact.prevent="draft.commit"
    @keydown.esc="draft.cancel"
  />
</template>

<style scoped>
.ui-input {
  flex: 1;
  text-overflow: ellipsis;
}
textarea.ui-input {
  min-height: 42px;
  max-height: 200px;
  field-sizing: content;
}
</style>
