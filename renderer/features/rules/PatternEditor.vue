<script setup lang="ts">
// Choose a value, then click the cells that must have it. The right button forbids it instead.
import { Plus } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { withKey } from '../../../core/json/value';
import { MAX_PATTERN, readTerm, resizePattern, squareOf, writeTerm, type Rule } from '../../../core/rules';
import { openDialog, showContextMenu, UiIconButton, UiSegmented } from '../../kit';
import { changeRule } from './commands';
import SetDialog from './SetDialog.vue';
import { useRules } from './store';
import TermSwatch from './TermSwatch.vue';

const { rule } = defineProps<{ rule: Rule }>();

const SIZES = Array.from({ length: (MAX_PATTERN + 1) / 2 }, (_, step) => String(2 * step + 1));

const rules = useRules();
const subjects = computed(() => [
  ...rules.values.map(([name]) => ({ name, text: writeTerm({ kind: 'value', name, forbids: false }) })),
  ...Object.keys(rules.set!.sets ?? {}).map((name) => ({
    name,
    text: writeTerm({ kind: 'set', name, forbids: false }),
  })),
  { name: 'any value', text: '*' },
]);
const wanted = ref<string>();
const held = computed(() => {
  const middle = rule.pattern[rule.pattern.length >> 1][rule.pattern.length >> 1];
  const named = (text?: string): string | undefined =>
    subjects.value.find((subject) => subject.text === text)?.text;
  return named(wanted.value) ?? named(middle) ?? subjects.value[0].text;
});
const size = computed(() => rule.pattern.length);

function describe(text: string): string {
  const term = readTerm(text);
  if (!term) return 'anything';
  if (term.kind === 'any') return term.forbids ? 'empty' : 'any value';
  return term.forbids ? `not ${term.name}` : term.name;
}

function mark(column: number, row: number, forbids: boolean): void {
  wanted.value = held.value;
  const text = writeTerm({ ...readTerm(held.value)!, forbids });
  const next = rule.pattern[row][column] === text ? '' : text;
  const pattern = squareOf(size.value, (x, y) => (x === column && y === row ? next : rule.pattern[y][x]));
  void changeRule(rule, 'Change pattern', { pattern });
}

async function editSet(name?: string): Promise<void> {
  const saved = await openDialog<string>(SetDialog, { name });
  if (saved !== undefined) wanted.value = writeTerm({ kind: 'set', name: saved, forbids: false });
}

function setMenu(event: MouseEvent, text: string): void {
  const { kind, name } = readTerm(text)!;
  if (kind !== 'set') return;
  const isUsed = [...rules.placed.values()].some((entry) =>
    entry.rule.pattern
      .flat()
      .map(readTerm)
      .some((term) => term?.kind === 'set' && term.name === name),
  );
  const remove = (): Promise<void> =>
    rules.change('Delete set', {
      ...rules.set!,
      sets: withKey<readonly string[]>(rules.set!.sets!, name, undefined),
    });
  showContextMenu(event, [
    { label: 'Edit Set…', run: () => editSet(name) },
    { label: isUsed ? 'Delete Set (in use)' : 'Delete Set', danger: true, disabled: isUsed, run: remove },
  ]);
}
</script>

<template>
  <div class="pattern-editor">
    <div class="board">
      <div class="cells" role="group" aria-label="Pattern" :style="{ '--size': size }">
        <template v-for="(texts, row) in rule.pattern" :key="row">
          <button
            v-for="(text, column) in texts"
            :key="column"
            type="button"
            :class="{ middle: row === size >> 1 && column === row }"
            :aria-label="`Column ${column + 1}, row ${row + 1}: ${describe(text)}`"
            @click="mark(column, row, $event.shiftKey)"
            @contextmenu.prevent.stop="mark(column, row, true)"
          >
            <TermSwatch :text />
          </button>
        </template>
      </div>
      <UiSegmented
        :model-value="String(size)"
        label="Pattern size"
        :options="SIZES.map((value) => ({ value, label: value }))"
        @update:model-value="
          changeRule(rule, 'Resize pattern', { pattern: resizePattern(rule.pattern, Number($event)) })
        "
      />
      <p class="ui-muted hint">Click requires. Right click forbids.</p>
    </div>
    <div class="subjects" role="group" aria-label="Values to match">
      <button
        v-for="{ name, text } in subjects"
        :key="text"
        type="button"
        :aria-pressed="text === held"
        @click="wanted = text"
        @contextmenu="setMenu($event, text)"
      >
        <span class="chip"><TermSwatch :text /></span>
        <span class="ui-truncate">{{ name }}</span>
      </button>
      <UiIconButton :icon="Plus" label="New set of values" small @click="editSet()" />
    </div>
  </div>
</template>

<style scoped>
.pattern-editor {
  display: flex;
  flex: none;
  gap: var(--space-2);
}
.board {
  display: flex;
  flex-direction: column;
  align-items: center;
  gap: var(--space-1);
}
.cells {
  display: grid;
  grid-template: repeat(var(--size), minmax(0, 1fr)) / repeat(var(--size), minmax(0, 1fr));
  gap: 2px;
  width: 162px;
  height: 162px;
}
.cells button {
  border-radius: 3px;
  background: var(--bg-input);
}
.cells button:hover {
  filter: brightness(1.2);
}
.middle {
  z-index: 1;
  box-shadow: 0 0 0 2px var(--text);
}
.hint {
  max-width: 170px;
  font-size: 10px;
}
.subjects {
  display: flex;
  flex-direction: column;
  width: 92px;
  max-height: 210px;
  overflow: auto;
}
.subjects > button[aria-pressed] {
  display: flex;
  flex: none;
  align-items: center;
  gap: 6px;
  height: var(--row-height);
  padding: 0 var(--space-1);
  border-radius: var(--radius);
}
.subjects > button[aria-pressed]:hover {
  background: var(--bg-hover);
}
.subjects > button[aria-pressed='true'] {
  background: var(--bg-selected);
}
.chip {
  flex: none;
  width: 14px;
  height: 14px;
  border-radius: 3px;
}
</style>
