<script setup lang="ts">
// How a target's latest run went: its time and work, and the files and parts of the scene that it read.
import { computed } from 'vue';
import { isOwnCode } from '../../../core/build/compile';
import { packageNameOf } from '../../../core/build/modules/packages';
import { isPackagePath } from '../../../core/project';
import { navigation } from '../../shell/app';
import { countOf } from '../../kit';
import { useBuilders } from './store';

const { target } = defineProps<{ target: string }>();

const builders = useBuilders();
const run = computed(() => (builders.lastRun?.target === target ? builders.lastRun : undefined));
const reads = computed(() => builders.statusOf(target)?.reads ?? []);
const files = computed(() => run.value?.files.slice(1).filter((path) => !isPackagePath(path)) ?? []);
const packages = computed(() => new Set(run.value?.files.filter(isPackagePath).map(packageNameOf)));
const summary = computed(() => {
  if (!run.value) return '';
  const { seconds, share, entities } = run.value;
  const time = seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  const work = share >= 0.01 ? `, ${Math.min(100, Math.round(share * 100))}% of its limit` : '';
  return `Ran in ${time}${work}${entities > 0 ? `, made ${countOf(entities, 'entity', 'entities')}` : ''}`;
});

function show(path: string): void {
  if (isOwnCode(path)) navigation.showCode.emit({ path });
  else navigation.showAsset.emit(path);
}
</script>

<template>
  <div v-if="run || reads.length > 0" class="ui-muted report" role="group" aria-label="Last run">
    <p v-if="summary">{{ summary }}</p>
    <div v-if="reads.length + files.length + packages.size > 0" class="reads">
      <span>Read</span>
      <ul aria-label="What it read">
        <li v-for="line in reads" :key="line">{{ line }}</li>
        <li v-for="path in files" :key="path">
          <button type="button" class="ui-link" @click="show(path)">{{ path }}</button>
        </li>
        <li v-for="name in packages" :key="name">the package {{ name }}</li>
      </ul>
    </div>
  </div>
</template>

<style scoped>
.report {
  font-size: var(--font-size-small);
}
.reads {
  display: flex;
  gap: var(--space-2);
}
ul {
  flex: 1;
  max-height: 9em;
  overflow: auto;
  overflow-wrap: anywhere;
  list-style: none;
}
.ui-link {
  text-align: left;
}
</style>
