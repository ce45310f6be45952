<script setup lang="ts">
import { computed, ref } from 'vue';
import type { Problem } from '../../../core/base/problem';
import { UiSelect } from '../../kit';
import { navigation } from '../../shell/app';
import CallStack from '../../shell/workbench/CallStack.vue';
import type { ConsoleRun } from './console';

const { runs } = defineProps<{ runs: readonly ConsoleRun[]; errors: readonly Problem[] }>();

/** Hundreds of targets may share a script. The filter reaches the others. */
const MAX_RUNS = 20;

const wanted = ref('');
const targets = computed(() => runs.flatMap((run) => run.targets));
const chosen = computed(() => targets.value.find(({ id }) => id === wanted.value));
const options = computed(() => [
  { value: '', label: 'All targets' },
  ...targets.value.map(({ id, name }) => ({ value: id, label: name })),
]);
const shown = computed(() =>
  runs.filter((run) => !chosen.value || run.targets.includes(chosen.value)).slice(0, MAX_RUNS),
);

const titleOf = ({ targets: [first, ...others] }: ConsoleRun): string =>
  others.length > 0 ? `${first.name} and ${others.length} more` : first.name;
const cellsOf = (table: string): string[][] => table.split('\n').map((row) => row.split('\t'));
</script>

<template>
  <div class="console" role="log" aria-label="Console" aria-live="off" tabindex="0">
    <header>
      <h3 class="ui-muted">Console</h3>
      <UiSelect
        v-if="targets.length > 1"
        label="Console target"
        :model-value="chosen?.id ?? ''"
        :options
        @update:model-value="wanted = $event"
      />
    </header>
    <div v-for="({ message, stack }, index) in errors" :key="index" class="failure">
      <p class="ui-mono text error">{{ message }}</p>
      <CallStack :stack="stack ?? []" />
    </div>
    <template v-for="run in shown" :key="run.targets[0].id">
      <h4 v-if="targets.length > 1 && !chosen" class="ui-muted">{{ titleOf(run) }}</h4>
      <div
        v-for="({ level, text, table, file, line }, index) in run.lines"
        :key="index"
        class="ui-mono line"
        :class="level"
      >
        <div v-if="table" class="text table">
          <table>
            <tr v-for="(cells, row) in cellsOf(text)" :key="row">
              <component
                :is="row === 0 || column === 0 ? 'th' : 'td'"
                v-for="(cell, column) in cells"
                :key="column"
                >{{ cell }}</component
              >
            </tr>
          </table>
        </div>
        <span v-else class="text">{{ text }}</span>
        <button
          v-if="file && line"
          type="button"
          :aria-label="`Go to line ${line}`"
          :data-tooltip="`${file}:${line}`"
          @click="navigation.showCode.emit({ path: file, line })"
        >
          :{{ line }}
        </button>
      </div>
    </template>
    <h4 v-if="!chosen && runs.length > MAX_RUNS" class="ui-muted">Choose a target to see the others.</h4>
  </div>
</template>

<style scoped>
.console {
  overflow: auto;
  border-left: 1px solid var(--border);
  font-size: var(--font-size-small);
}
header {
  --control-height: 20px;
  position: sticky;
  top: 0;
  display: flex;
  align-items: center;
  justify-content: space-between;
  padding-right: var(--space-2);
  background: var(--bg-panel);
}
select {
  width: auto;
  min-width: 0;
}
.failure {
  padding: 0 var(--space-2) var(--space-1);
}
h4 {
  margin: 0;
  border-top: 1px solid var(--border);
}
.table {
  min-width: 0;
  padding-bottom: var(--space-1);
  overflow-x: auto;
}
table {
  border-collapse: collapse;
  white-space: nowrap;
}
tr > * {
  padding: 0 var(--space-2);
  border: 1px solid var(--border);
  text-align: left;
}
tr > :first-child,
tr:first-child {
  color: var(--text-muted);
}
h3,
h4 {
  padding: var(--space-1) var(--space-2);
  font-size: inherit;
  font-weight: 600;
}
.line {
  display: flex;
  align-items: start;
  gap: var(--space-2);
  padding: 1px var(--space-2);
}
.text {
  flex: 1;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
  user-select: text;
}
.warn {
  color: var(--warning);
}
.error {
  color: var(--danger);
}
button {
  color: var(--text-faint);
  cursor: pointer;
}
button:hover {
  color: var(--accent);
}
</style>
