<script setup lang="ts">
import { Search, X } from 'lucide-vue-next';
import { useTemplateRef } from 'vue';
import UiIconButton from './UiIconButton.vue';

defineProps<{ label: string }>();
const text = defineModel<string>({ required: true });
const input = useTemplateRef('input');

function clear(event: Event): void {
  if (text.value === '') return;
  event.stopPropagation();
  text.value = '';
  input.value?.focus();
}

defineExpose({ focus: (): void => input.value?.select() });
</script>

<template>
  <div class="ui-input search">
    <Search :size="13" aria-hidden="true" />
    <input
      ref="input"
      v-model="text"
      role="searchbox"
      :aria-label="label"
      placeholder="Search"
      spellcheck="false"
      @keydown.esc="clear"
    />
    <UiIconButton v-if="text" :icon="X" label="Clear search" small @click="clear" />
  </div>
</template>

<style scoped>
.search {
  display: flex;
  align-items: center;
  gap: 6px;
  padding-right: 1px;
  color: var(--text-faint);
}
input {
  flex: 1;
  width: 0;
  padding: 0;
  border: 0;
  outline: none;
  background: none;
  color: var(--text);
}
</style>
