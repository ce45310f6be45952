<script setup lang="ts">
defineProps<{
  modelValue: boolean;
  label: string;
  hideLabel?: boolean;
  mixed?: boolean;
  disabled?: boolean;
}>();
const emit = defineEmits<{ 'update:modelValue': [checked: boolean] }>();
</script>

<template>
  <label class="checkbox">
    <input
      type="checkbox"
      :checked="modelValue"
      :indeterminate="mixed"
      :disabled
      :aria-label="label"
      @change="emit('update:modelValue', ($event.target as HTMLInputElement).checked)"
    />
    <span v-if="!hideLabel">{{ label }}</span>
  </label>
</template>

<style scoped>
.checkbox {
  display: inline-flex;
  align-items: center;
  gap: 6px;
  min-height: var(--control-height);
}
input {
  flex: none;
  width: 14px;
  height: 14px;
  margin: 0;
  outline-offset: 1px;
}
</style>
