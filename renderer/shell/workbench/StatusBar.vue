<script setup lang="ts">
import { CircleAlert, Keyboard, TriangleAlert } from 'lucide-vue-next';
import { computed } from 'vue';
import { runAction, shortcutOf, useDocuments, useProblems, useProject, useSelection } from '../app';
import { countOf, UiIconButton } from '../../kit';
import PointerPlace from './PointerPlace.vue';
import { useProgress } from './progress';

const project = useProject();
const documents = useDocuments();
const selection = useSelection();
const problems = useProblems();
const progress = useProgress();

const errors = computed(() => problems.all.filter(({ severity }) => severity === 'error').length);
const warnings = computed(() => problems.all.length - errors.value);
const selectedCount = computed(() => selection.ids.length);
const entityCount = computed(() => (documents.editable ? documents.active!.live.size : undefined));
</script>

<template>
  <footer class="status-bar">
    <button
      v-if="project.name !== undefined"
      type="button"
      class="counts"
      :aria-label="`${countOf(errors, 'error')}, ${countOf(warnings, 'warning')}`"
      @click="runAction('view.panel.problems')"
    >
      <CircleAlert :size="12" :color="errors > 0 ? 'var(--danger)' : undefined" /> {{ errors }}
      <TriangleAlert :size="12" :color="warnings > 0 ? 'var(--warning)' : undefined" /> {{ warnings }}
    </button>
    <div v-if="progress.current" v-show="progress.isShown" class="task">
      <progress
        :value="progress.current.fraction ?? undefined"
        :key="String(progress.current.fraction === undefined)"
        :aria-label="progress.current.label"
      />
      <span class="ui-truncate work" role="status">{{ progress.current.label }}</span>
      <button v-if="progress.current.end" type="button" class="ui-link" @click="progress.current.end.run()">
        {{ progress.current.end.label }}
      </button>
    </div>
    <span class="ui-spacer" />
    <template v-if="entityCount !== undefined">
      <PointerPlace />
      <span v-if="selectedCount > 0">{{ selectedCount.toLocaleString('en') }} selected</span>
      <span>{{ countOf(entityCount, 'entity', 'entities') }}</span>
    </template>
    <UiIconButton
      :icon="Keyboard"
      label="Keyboard shortcuts"
      :shortcut="shortcutOf('help.shortcuts')"
      small
      @click="runAction('help.shortcuts')"
    />
  </footer>
</template>

<style scoped>
.status-bar {
  display: flex;
  align-items: center;
  gap: var(--space-4);
  height: 24px;
  padding: 0 var(--space-2);
  color: var(--text-muted);
  font-size: var(--font-size-small);
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.counts {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  padding: 2px var(--space-1);
  border-radius: var(--radius);
}
.counts:hover {
  background: var(--bg-hover);
}
.counts svg + svg {
  margin-left: var(--space-1);
}
.task {
  display: flex;
  align-items: center;
  gap: var(--space-3);
  min-width: 0;
}
.work {
  color: var(--text);
}
progress {
  flex: none;
  width: 120px;
  accent-color: var(--accent);
}
</style>
