<script setup lang="ts">
import { X } from 'lucide-vue-next';
import { SEVERITY } from './severity';
import { dismissToast, toasts, type Toast } from './toasts';
import UiButton from './UiButton.vue';
import UiIconButton from './UiIconButton.vue';

function act(toast: Toast): void {
  dismissToast(toast.id);
  toast.action?.run();
}
</script>

<template>
  <div class="toasts" aria-live="polite">
    <div
      v-for="toast in toasts"
      :key="toast.id"
      class="ui-floating toast"
      :role="toast.kind === 'error' ? 'alert' : 'status'"
    >
      <component
        :is="SEVERITY[toast.kind ?? 'info'].icon"
        :size="16"
        class="icon"
        :color="SEVERITY[toast.kind ?? 'info'].color"
      />
      <div class="text">
        <p>{{ toast.message }}</p>
        <p v-if="toast.detail" class="ui-muted">{{ toast.detail }}</p>
      </div>
      <UiButton v-if="toast.action" @click="act(toast)">{{ toast.action.label }}</UiButton>
      <UiIconButton :icon="X" label="Dismiss" @click="dismissToast(toast.id)" />
    </div>
  </div>
</template>

<style scoped>
.toasts {
  position: fixed;
  right: var(--space-3);
  bottom: 36px;
  z-index: var(--layer-menu);
  display: grid;
  justify-items: end;
  gap: var(--space-2);
  pointer-events: none;
}
.toast {
  display: flex;
  align-items: flex-start;
  gap: var(--space-2);
  max-width: 460px;
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
  pointer-events: auto;
}
.icon {
  margin-top: var(--space-1);
}
.text {
  max-height: 200px;
  padding: 3px 0;
  overflow: auto;
  overflow-wrap: anywhere;
  white-space: pre-line;
  user-select: text;
}
</style>
