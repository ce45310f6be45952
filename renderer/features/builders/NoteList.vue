<script setup lang="ts">
// Hand edits beside what the build says, with the four things that can be done about each.
import { computed, ref, shallowReactive } from 'vue';
import { namesCells } from '../../../core/build/fields';
import { describeField, describeValue, type NoteRow } from '../../../core/build/notes';
import { attempt, useDocument } from '../../shell/app';
import { UiButton } from '../../kit';
import { reveal, rowId } from './rows';

const { target, notes } = defineProps<{ target: string; notes: readonly NoteRow[]; named?: boolean }>();

const PAGE = 10;
const DECISIONS = [
  { id: 'keep', label: 'Keep', doc: 'Pin your value, so that it holds after every run' },
  { id: 'discard', label: 'Discard', doc: 'Let the build have its way' },
  { id: 'detach', label: 'Detach', doc: 'Make the entity your own; the builder no longer makes it' },
  { id: 'write', label: 'Write to code', doc: 'Put your value into the script, where it is a literal' },
] as const;

const { id: document } = useDocument();
const limit = ref(PAGE);
const shown = computed(() => notes.slice(0, limit.value));
/** Why Write to code was declined, by note. */
const reasons = shallowReactive(new Map<string, string>());

function decisionsOn(note: NoteRow): readonly (typeof DECISIONS)[number][] {
  return DECISIONS.filter(({ id }) => id !== 'write' || !namesCells(note.field));
}

async function decide(decision: (typeof DECISIONS)[number]['id'], chosen: readonly NoteRow[]): Promise<void> {
  const args = { document, target, notes: chosen.map(({ key, field }) => ({ key, field })) };
  for (const note of chosen) reasons.delete(rowId(note));
  if (decision !== 'write') return attempt('builders.decide', { ...args, decision });
  for (const declined of (await attempt('builders.writeToCode', args)) ?? [])
    reasons.set(rowId(declined), declined.reason);
}
</script>

<template>
  <div v-if="notes.length > 1" class="decisions" role="group" aria-label="All hand edits">
    <span class="ui-muted all">All {{ notes.length }}:</span>
    <UiButton
      v-for="{ id, label, doc } in DECISIONS"
      :key="id"
      :aria-label="`${label} all`"
      :data-tooltip="doc"
      @click="decide(id, notes)"
      >{{ label }}</UiButton
    >
  </div>
  <div
    v-for="note in shown"
    :key="rowId(note)"
    class="note"
    role="group"
    :aria-label="`${note.key} ${describeField(note.field)}`"
  >
    <div class="ui-row">
      <button v-if="named && note.entity" type="button" class="ui-link ui-truncate" @click="reveal(note)">
        {{ note.key }}
      </button>
      <span v-else-if="named" class="ui-truncate">{{ note.key }}</span>
      <span v-if="namesCells(note.field)" class="cells">{{ describeValue(note.field, note.value) }}</span>
      <span v-else class="ui-truncate">{{ describeField(note.field) }}</span>
    </div>
    <dl v-if="!namesCells(note.field)" class="sides">
      <div :class="{ shown: note.pending }">
        <dt>You set</dt>
        <dd>{{ describeValue(note.field, note.value) }}</dd>
      </div>
      <div :class="{ shown: !note.pending }">
        <dt>The build says</dt>
        <dd>{{ note.entity ? describeValue(note.field, note.built) : 'no such entity' }}</dd>
      </div>
    </dl>
    <p v-if="reasons.has(rowId(note))" class="declined" role="alert">
      {{ reasons.get(rowId(note)) }}
      <button type="button" class="ui-link" @click="decide('keep', [note])">Keep it as a pin</button>
    </p>
    <p v-else-if="note.pending" class="ui-muted">Yours holds until the next run.</p>
    <p v-else-if="namesCells(note.field)" class="ui-muted">
      {{
        note.entity
          ? 'The build painted over yours. Keep brings them back.'
          : 'The build no longer makes this map.'
      }}
    </p>
    <div class="decisions">
      <UiButton
        v-for="{ id, label, doc } in decisionsOn(note)"
        :key="id"
        :disabled="!note.entity && (id === 'detach' || id === 'write')"
        :data-tooltip="doc"
        @click="decide(id, [note])"
        >{{ label }}</UiButton
      >
    </div>
  </div>
  <UiButton v-if="notes.length > limit" variant="ghost" @click="limit += 5 * PAGE"
    >Show more ({{ notes.length - limit }})</UiButton
  >
</template>

<style scoped>
.ui-link {
  text-align: left;
}
.note {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: 6px;
  padding: var(--space-2);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.note .ui-row {
  padding: 0;
}
.cells {
  flex: none;
  font-weight: 600;
}
/* As the viewport shows them. */
.cells::before {
  content: '';
  display: inline-block;
  width: 8px;
  height: 8px;
  margin-right: 6px;
  border: 1px solid var(--gizmo-hot);
  background: color-mix(in srgb, var(--gizmo-hot) 30%, transparent);
}
.sides {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-1);
  margin: 0;
}
.sides > div {
  min-width: 0;
  padding: var(--space-1) 6px;
  border-radius: var(--radius);
  background: var(--bg-input);
}
/* The side that the scene shows at present. */
.sides > .shown {
  box-shadow: inset 2px 0 var(--built);
}
dt {
  color: var(--text-muted);
  font-size: var(--font-size-small);
}
dd {
  margin: 0;
  overflow-wrap: anywhere;
  font-variant-numeric: tabular-nums;
  user-select: text;
}
.decisions {
  display: flex;
  flex-wrap: wrap;
  gap: var(--space-1);
}
.decisions > button {
  flex: 1 1 auto;
  padding-inline: 6px;
}
.all {
  flex-basis: 100%;
}
.declined {
  color: var(--warning);
  overflow-wrap: anywhere;
}
</style>
