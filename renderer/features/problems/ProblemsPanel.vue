<script setup lang="ts">
import { CircleCheck, Copy } from 'lucide-vue-next';
import { computed, ref, type HTMLAttributes } from 'vue';
import { formatProblem, type Problem } from '../../../core/base/problem';
import { useProblems } from '../../shell/app';
import { showContextMenu, UiEmptyState, UiList } from '../../kit';
import { SEVERITY } from '../../kit/severity';
import { goToProblem } from '../../shell/assets/go-to';

const problems = useProblems();
const active = ref(-1);

/** Errors first. */
const rows = computed(() =>
  ['error', 'warning'].flatMap((severity) => problems.all.filter((problem) => problem.severity === severity)),
);

function placeOf({ file, line, entity }: Problem): string {
  return [line === undefined ? file : `${file}:${line}`, entity].filter(Boolean).join(' · ');
}

function rowProps(problem: Problem, index: number): HTMLAttributes & Record<'data-tooltip', string> {
  return {
    'data-tooltip': `${problem.message}\n${placeOf(problem)}`,
    onClick() {
      active.value = index;
      void goToProblem(problem);
    },
    onContextmenu: (event) =>
      showContextMenu(event, [
        { label: 'Copy', icon: Copy, run: () => navigator.clipboard.writeText(formatProblem(problem)) },
        {
          label: 'Copy All',
          run: () => navigator.clipboard.writeText(rows.value.map(formatProblem).join('\n')),
        },
      ]),
  };
}
</script>

<template>
  <UiEmptyState
    v-if="rows.length === 0"
    :icon="CircleCheck"
    title="No problems"
    hint="Missing files and errors in code are listed here."
  />
  <UiList
    v-else
    v-slot="{ item }"
    v-model:active="active"
    label="Problem list"
    :items="rows"
    :row-height="56"
    :row-props
    @choose="goToProblem"
  >
    <div class="problem">
      <component
        :is="SEVERITY[item.severity].icon"
        :size="14"
        :color="SEVERITY[item.severity].color"
        role="img"
        aria-hidden="false"
        :aria-label="item.severity"
      />
      <span class="message">{{ item.message }}</span>
      <span class="ui-truncate place">{{ placeOf(item) }}</span>
    </div>
  </UiList>
</template>

<style scoped>
:deep(.ui-row) {
  border-bottom: 1px solid var(--border);
}
.problem {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  column-gap: var(--space-2);
  line-height: 16px;
}
svg {
  margin-top: 1px;
}
.message {
  display: -webkit-box;
  overflow: hidden;
  overflow-wrap: anywhere;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 2;
}
.place {
  grid-column: 2;
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
</style>
