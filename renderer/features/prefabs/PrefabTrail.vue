<script setup lang="ts">
// Above the viewport while a prefab is edited in place: the way back, and what the picture does not say.
import { ArrowLeft, Box, ChevronRight } from 'lucide-vue-next';
import { computed } from 'vue';
import { IDENTITY, sameNumbers } from '../../../core/math';
import { fileNameOf } from '../../../core/project';
import { runAction, useDocuments } from '../../shell/app';
import { UiButton, UiIconButton } from '../../kit';
import { useInPlace } from './in-place';
import { goBack } from './opening';

const [documents, inPlace] = [useDocuments(), useInPlace()];
const trail = computed(() => inPlace.trailTo(documents.active));
const here = computed(() => trail.value.at(-1));

const remark = computed(() => {
  const { document, visit } = here.value!;
  const [root] = document.live.childrenOf(undefined);
  const { position } = document.live.tryGet(root)?.transform ?? IDENTITY;
  if (!sameNumbers(position, visit.rootPose.position))
    return 'Instances keep their own position. Move what is under the root instead.';
  return visit.overridden ? "Shown without this instance's overrides" : 'Saving changes every instance';
});
</script>

<template>
  <nav v-if="here" class="trail" aria-label="Prefab breadcrumb">
    <UiIconButton
      :icon="ArrowLeft"
      :label="`Back to ${fileNameOf(here.host.path)}`"
      small
      @click="goBack()"
    />
    <template v-for="{ host } in trail" :key="host.id">
      <button type="button" class="ui-link ui-truncate" @click="goBack(host)">
        {{ fileNameOf(host.path) }}
      </button>
      <ChevronRight :size="14" class="ui-muted" aria-hidden="true" />
    </template>
    <Box :size="14" class="icon" aria-hidden="true" />
    <strong class="ui-truncate" aria-current="location">{{ fileNameOf(here.document.path) }}</strong>
    <span class="remark ui-muted ui-truncate" :data-tooltip="remark">{{ remark }}</span>
    <UiButton variant="ghost" @click="inPlace.end(here.document.id)">Show Alone</UiButton>
    <UiButton variant="primary" :disabled="!here.document.dirty" @click="runAction('file.save')"
      >Save</UiButton
    >
  </nav>
</template>

<style scoped>
.trail {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  min-width: 0;
  padding: var(--space-1);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--prefab) 13%, var(--bg-panel));
}
.icon {
  color: var(--prefab);
}
.remark {
  flex: 1;
  margin-left: var(--space-2);
}
</style>
