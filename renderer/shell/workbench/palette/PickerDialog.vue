<script setup lang="ts">
// The picker as the command palette and quick-open show it. Closes with the chosen item's value.
import { Search } from 'lucide-vue-next';
import { DialogContent, DialogOverlay, DialogPortal, DialogRoot, DialogTitle } from 'reka-ui';
import { ref } from 'vue';
import { PickerList, type PickerSource } from '../../fields';

defineProps<{ title: string; placeholder: string; source: PickerSource }>();
const emit = defineEmits<{ close: [value?: string] }>();
const query = ref('');
</script>

<template>
  <DialogRoot open @update:open="emit('close')">
    <DialogPortal>
      <DialogOverlay class="ui-scrim" />
      <DialogContent class="ui-floating picker-dialog" :aria-describedby="undefined">
        <DialogTitle class="ui-visually-hidden">{{ title }}</DialogTitle>
        <PickerList :query label="Results" :source :row-height="30" @pick="emit('close', $event)">
          <template #search="{ listId, activeId }">
            <div class="field">
              <Search :size="16" class="ui-muted" aria-hidden="true" />
              <input
                v-model="query"
                role="combobox"
                aria-expanded="true"
                :aria-label="title"
                :aria-controls="listId"
                :aria-activedescendant="activeId"
                :placeholder
                spellcheck="false"
              />
            </div>
          </template>
        </PickerList>
      </DialogContent>
    </DialogPortal>
  </DialogRoot>
</template>

<style>
.picker-dialog {
  position: fixed;
  inset: 72px 0 auto;
  width: min(580px, 90vw);
  margin: 0 auto;
  padding: 0 var(--space-1) var(--space-1);
}
</style>

<style scoped>
.field {
  display: flex;
  align-items: center;
  gap: var(--space-2);
  padding: 0 var(--space-2);
  border-bottom: 1px solid var(--bg-active);
}
input {
  flex: 1;
  height: 44px;
  border: 0;
  outline: none;
  background: none;
  font-size: var(--font-size-large);
}
</style>
