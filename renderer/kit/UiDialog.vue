<script setup lang="ts">
// Open for as long as it is mounted. The element marked `autofocus`, or else the first field, takes the focus.
import { X } from 'lucide-vue-next';
import {
  DialogContent,
  DialogDescription,
  DialogOverlay,
  DialogPortal,
  DialogRoot,
  DialogTitle,
} from 'reka-ui';
import { useTemplateRef } from 'vue';
import UiIconButton from './UiIconButton.vue';

const { width = 440 } = defineProps<{
  title: string;
  description?: string;
  width?: number;
  height?: number;
}>();
const emit = defineEmits<{ close: []; submit: [] }>();
const form = useTemplateRef('form');

function focusFirst(event: Event): void {
  const first = ['[autofocus]', 'input, textarea, select', 'footer .primary']
    .map((selector) => form.value?.querySelector<HTMLElement>(`:is(${selector}):not(:disabled)`))
    .find(Boolean);
  if (!first) return;
  event.preventDefault();
  first.focus();
}
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="ui-scrim" />
      <DialogContent
        class="ui-dialog"
        :style="{ width: `${width}px`, height: height && `${height}px` }"
        @open-auto-focus="focusFirst"
        @interact-outside.prevent
      >
        <form ref="form" novalidate @submit.prevent="emit('submit')">
          <header>
            <DialogTitle class="title">{{ title }}</DialogTitle>
            <DialogDescription v-show="description" class="description">{{ description }}</DialogDescription>
          </header>
          <div v-if="$slots.default" class="body"><slot /></div>
          <footer v-if="$slots.footer"><slot name="footer" /></footer>
          <UiIconButton class="close" :icon="X" label="Close dialog" @click="emit('close')" />
        </form>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.ui-scrim {
  position: fixed;
  inset: 0;
  z-index: var(--layer-dialog);
  background: var(--bg-scrim);
}
.ui-dialog {
  position: fixed;
  inset: 0;
  z-index: var(--layer-dialog);
  display: flex;
  height: fit-content;
  max-width: calc(100vw - 48px);
  max-height: calc(100vh - 48px);
  margin: auto;
  border-radius: var(--radius-large);
  outline: none;
  background: var(--bg-panel);
  box-shadow: var(--shadow);
}
</style>

<style scoped>
form {
  display: flex;
  flex: 1;
  flex-direction: column;
  gap: var(--space-3);
  min-width: 0;
  padding: var(--space-4) 0;
}
header,
.body,
footer {
  padding: 0 var(--space-4);
}
.title {
  padding-right: var(--space-5);
  font-size: var(--font-size-large);
  font-weight: 600;
  overflow-wrap: anywhere;
}
.description {
  margin-top: var(--space-1);
  color: var(--text-muted);
  overflow-wrap: anywhere;
  white-space: pre-line;
  user-select: text;
}
.body {
  display: flex;
  flex: 1 1 auto;
  flex-direction: column;
  gap: var(--space-2);
  min-height: 0;
  overflow: auto;
}
footer {
  --control-height: 28px;
  display: flex;
  align-items: center;
  justify-content: flex-end;
  gap: var(--space-2);
  margin-top: var(--space-1);
}
.close {
  position: absolute;
  top: var(--space-3);
  right: var(--space-3);
}
</style>
