<script setup lang="ts">
// Names the build that the selected entity comes from.
import { Code, Cog, Unlink } from 'lucide-vue-next';
import { computed } from 'vue';
import { BUILDER } from '../../../core/build/state';
import { kilnBuilder } from '../../../core/components';
import { fileNameOf } from '../../../core/project';
import { displayName, type Entity } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { UiIconButton } from '../../kit';
import { detachSelection, originOf, showSpawnLine } from './commands';

const { entities } = defineProps<{ entities: readonly Entity[] }>();

const { live, selection } = useDocument();
const origin = computed(() => originOf(entities[0], live));
const target = computed(() => origin.value?.target);
const source = computed(() => kilnBuilder.read(target.value?.components[BUILDER]).source);
</script>

<template>
  <div v-if="target" class="ui-row built-by" role="group" aria-label="Built by">
    <Cog :size="14" class="icon" aria-hidden="true" />
    <span class="ui-truncate">
      Built by
      <button type="button" class="ui-link" @click="selection.select([target.id])">
        {{ displayName(target) }}
      </button>
      <span class="ui-muted" :data-tooltip="source"> · {{ fileNameOf(source) }}</span>
    </span>
    <span class="ui-spacer" />
    <UiIconButton :icon="Code" label="Go to Spawn Line" @click="showSpawnLine(entities[0].id!)" />
    <UiIconButton :icon="Unlink" label="Detach from Builder" @click="detachSelection" />
  </div>
</template>

<style scoped>
.built-by {
  flex: none;
  height: var(--bar-height);
  padding: 0 var(--space-2) 0 var(--space-3);
  border-bottom: 1px solid var(--border);
  background: color-mix(in srgb, var(--built) 9%, transparent);
}
.icon {
  color: var(--built);
}
</style>
