<script setup lang="ts" generic="Value extends string | number">
import { RadioGroupItem, RadioGroupRoot } from 'reka-ui';
import type { Component } from 'vue';

defineProps<{
  label: string;
  /** An option with an icon shows its label as a tooltip. */
  options: readonly {
    readonly value: Value;
    readonly label: string;
    readonly icon?: Component;
    readonly shortcut?: string;
  }[];
}>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <RadioGroupRoot
    :model-value="value"
    class="ui-segmented"
    :aria-label="label"
    @update:model-value="value = $event as Value"
  >
    <RadioGroupItem
      v-for="option in options"
      :key="option.value"
      :value="option.value"
      :aria-label="option.label"
      :data-tooltip="option.icon && option.label"
      :data-shortcut="option.shortcut"
    >
      <component :is="option.icon" v-if="option.icon" :size="14" aria-hidden="true" />
      <template v-else>{{ option.label }}</template>
    </RadioGroupItem>
  </RadioGroupRoot>
</template>

<style>
.ui-segmented {
  display: inline-flex;
  flex: none;
  height: var(--control-height);
  border-radius: var(--radius);
  background: var(--bg-input);
}
.ui-segmented > button {
  display: grid;
  flex: auto;
  place-items: center;
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  color: var(--text-muted);
  white-space: nowrap;
}
.ui-segmented > button[aria-checked='true'] {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
