<script setup lang="ts">
import { ref } from 'vue';
import { fileNameOf } from '../../../core/project';
import type { AssetUse } from '../../../core/protocol/features/assets';
import { iconOf } from './kinds';
import { goToProblem } from './go-to';
import { UiButton, UiDialog, UiList } from '../../kit';

const ROW_HEIGHT = 26;
const MOST_ROWS = 14;

defineProps<{ title: string; description: string; uses: readonly AssetUse[] }>();
const emit = defineEmits<{ close: [] }>();
const active = ref(0);

function go(use: AssetUse): void {
  emit('close');
  void goToProblem(use);
}
</script>

<template>
  <UiDialog :title :description :width="600" @close="emit('close')" @submit="emit('close')">
    <template v-if="uses.length > 0" #default>
      <div class="uses" :style="{ height: `${Math.min(uses.length, MOST_ROWS) * ROW_HEIGHT}px` }">
        <UiList
          v-model:active="active"
          label="Uses"
          autofocus
          :items="uses"
          :row-height="ROW_HEIGHT"
          :row-props="(use) => ({ onClick: () => go(use) })"
          @choose="go"
        >
          <template #default="{ item }">
            <component :is="iconOf(item.file)" :size="14" class="ui-muted" aria-hidden="true" />
            <span class="ui-truncate" :class="{ code: item.line }">{{ item.text }}</span>
            <span v-if="item.through" class="ui-muted place">through {{ fileNameOf(item.through) }}</span>
            <span class="ui-spacer" />
            <span class="ui-muted place">{{ item.file }}{{ item.line ? `:${item.line}` : '' }}</span>
          </template>
        </UiList>
      </div>
    </template>
    <template #footer><UiButton type="submit" variant="primary">Close</UiButton></template>
  </UiDialog>
</template>

<style scoped>
.uses {
  display: flex;
  flex-direction: column;
}
.code {
  font-family: var(--font-mono);
  font-size: var(--font-size-small);
}
.place {
  flex: none;
}
</style>
