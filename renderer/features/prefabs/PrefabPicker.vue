<script setup lang="ts">
import { Box } from 'lucide-vue-next';
import { computed, ref, watch } from 'vue';
import { fileKindOf, folderOf, stemOf } from '../../../core/project';
import { useProject } from '../../shell/app';
import { UiButton, UiDialog, UiEmptyState, UiList, UiSearchInput } from '../../kit';

defineProps<{ title: string; description: string; confirmLabel: string }>();
const emit = defineEmits<{ close: [path?: string] }>();

const project = useProject();
const search = ref('');
const active = ref(0);
const paths = computed(() => {
  const wanted = search.value.toLowerCase();
  return [...project.index.paths]
    .filter((path) => fileKindOf(path) === 'prefab' && path.toLowerCase().includes(wanted))
    .sort();
});
watch(search, () => (active.value = 0));

function step(by: number): void {
  active.value = Math.max(0, Math.min(paths.value.length - 1, active.value + by));
}

function choose(path: string | undefined): void {
  if (path !== undefined) emit('close', path);
}
</script>

<template>
  <UiDialog :title :description @close="emit('close')" @submit="choose(paths[active])">
    <UiSearchInput
      v-model="search"
      label="Search prefabs"
      @keydown.down.prevent="step(1)"
      @keydown.up.prevent="step(-1)"
    />
    <div class="choices">
      <UiList
        v-if="paths.length > 0"
        v-model:active="active"
        label="Prefabs"
        :items="paths"
        :row-props="(path, index) => ({ onClick: () => (active = index), onDblclick: () => choose(path) })"
        @choose="choose"
      >
        <template #default="{ item }">
          <Box :size="14" class="icon" aria-hidden="true" />
          <span class="ui-truncate">{{ stemOf(item) }}</span>
          <span class="ui-spacer" />
          <span class="ui-muted ui-truncate">{{ folderOf(item) }}</span>
        </template>
      </UiList>
      <UiEmptyState v-else title="No prefab matches" />
    </div>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="paths.length === 0">{{ confirmLabel }}</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.choices {
  display: flex;
  flex-direction: column;
  height: 240px;
}
.icon {
  flex: none;
  color: var(--prefab);
}
</style>
