<script setup lang="ts">
// The layout of one field: its label, its controls, why a value was refused, and whatever is nested in it.
import { ChevronDown, ChevronRight } from 'lucide-vue-next';
import type { JsonPath } from '../../../core/json/value';
import { useFieldHost } from './host';

const { open = undefined } = defineProps<{
  label: string;
  /** The accessible name, where the label alone would not say which field this is. */
  name?: string;
  path: JsonPath;
  doc?: string;
  error?: string;
  /** Makes the label fold what is nested. */
  open?: boolean;
}>();
const emit = defineEmits<{ 'update:open': [open: boolean]; menu: [event: MouseEvent] }>();
const host = useFieldHost();
</script>

<template>
  <div class="field">
    <div
      class="field-line"
      :class="{ item: /^\d+$/.test(label) && open === undefined }"
      @contextmenu="emit('menu', $event)"
    >
      <div class="label">
        <button
          v-if="open !== undefined"
          type="button"
          class="fold"
          :aria-label="name ?? label"
          :aria-expanded="open"
          :data-tooltip="doc"
          @click="emit('update:open', !open)"
        >
          <component :is="open ? ChevronDown : ChevronRight" :size="11" aria-hidden="true" />
          <span class="ui-truncate">{{ label }}</span>
        </button>
        <span v-else class="text" :data-tooltip="doc ? `${label}: ${doc}` : label">{{ label }}</span>
        <component :is="host.decoration" v-if="host.decoration" :path />
      </div>
      <div class="controls"><slot /></div>
    </div>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
    <div v-if="open" class="nested"><slot name="nested" /></div>
  </div>
</template>

<style scoped>
.field,
.nested {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
}
.field-line {
  position: relative;
  display: grid;
  grid-template-columns: calc(var(--label-width, 92px) - var(--indent, 0px)) minmax(0, 1fr);
  align-items: start;
  gap: var(--space-1);
}
.field-line.item {
  grid-template-columns: minmax(24px, auto) minmax(0, 1fr);
}
.label,
.controls,
.fold {
  display: flex;
  align-items: center;
  gap: 2px;
  min-width: 0;
  min-height: var(--control-height);
}
.label {
  color: var(--text-muted);
}
.text {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
  line-height: 1.15;
  overflow-wrap: anywhere;
}
.fold {
  margin-left: -2px;
  border-radius: var(--radius);
}
.fold:hover {
  color: var(--text);
}
.nested {
  --indent: 10px;
  margin-left: 3px;
  padding-left: 6px;
  border-left: 1px solid var(--border);
}
.nested .nested {
  --indent: 20px;
}
.nested .nested .nested {
  --indent: 30px;
}
.nested:empty {
  display: none;
}
.ui-error {
  overflow-wrap: anywhere;
}
</style>
