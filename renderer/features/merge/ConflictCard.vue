<script setup lang="ts">
import { computed, useId } from 'vue';

import { describePlace, type Choice, type Conflict, type Side } from '../../../core/merge';

const { conflict, name = undefined } = defineProps<{
  conflict: Conflict;
  /** The entity's name, if it has one. */
  name?: string;
  labels: Readonly<Record<Side, string>>;
}>();
const choice = defineModel<Choice>();

const group = useId();
const subject = computed(() => name ?? conflict.entity ?? 'Document');
const field = computed(() => describePlace(conflict.path));
</script>

<template>
  <div class="conflict" role="radiogroup" :aria-label="`${subject} ${field}`.trim()">
    <p>
      <strong>{{ subject }}</strong>
      <span v-if="name && name !== conflict.entity" class="ui-muted">{{ conflict.entity }}</span>
      <code v-if="field">{{ field }}</code>
      <span class="ui-muted">{{ conflict.cause }}.</span>
    </p>
    <label v-for="side in ['ours', 'theirs'] as const" :key="side" :class="{ chosen: choice === side }">
      <input v-model="choice" type="radio" :name="group" :value="side" />
      <strong>{{ labels[side] }}</strong>
      <code>{{ conflict.outcomes[side] }}</code>
    </label>
    <label v-if="conflict.outcomes.both" class="both" :class="{ chosen: choice === 'both' }">
      <input v-model="choice" type="radio" :name="group" value="both" />
      <strong>Keep {{ conflict.outcomes.both }}</strong>
    </label>
    <p v-if="conflict.outcomes.base !== undefined" class="before ui-muted">
      Before either change: <code>{{ conflict.outcomes.base }}</code>
    </p>
  </div>
</template>

<style scoped>
.conflict {
  display: grid;
  grid-template-columns: repeat(2, minmax(0, 1fr));
  gap: var(--space-2);
  padding: var(--space-3) 0;
  border-top: 1px solid var(--border);
  overflow-wrap: anywhere;
}
p {
  display: flex;
  flex-wrap: wrap;
  grid-column: 1 / -1;
  gap: 0 var(--space-2);
  align-items: baseline;
}
.before {
  font-size: var(--font-size-small);
}
code {
  font-family: var(--font-mono);
  font-size: var(--font-size-small);
}
label {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: var(--space-1) var(--space-2);
  align-content: start;
  align-items: center;
  padding: var(--space-2);
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  cursor: pointer;
}
label:hover {
  background: var(--bg-hover);
}
label.chosen {
  border-color: var(--accent);
  background: var(--accent-soft);
}
label.both {
  grid-column: 1 / -1;
}
label code {
  grid-column: 2;
}
input {
  margin: 0;
}
</style>
