<script setup lang="ts">
// Groups and their rules, from front to back. Drag a row to move it, or press Alt with an arrow key.
import { ChevronDown, ChevronRight, Eye, EyeOff } from 'lucide-vue-next';
import { computed, onUnmounted, reactive, shallowRef, useTemplateRef, watch } from 'vue';
import { paramsOf } from '../../../core/build/rule-layers/reading';
import { groupRuns, placeGroup, placeRule, withGroup, withRule } from '../../../core/rules';
import type { Rule, RuleGroup, RuleSet } from '../../../core/rules';
import StampPreview from '../../shell/assets/StampPreview.vue';
import { showContextMenu, UiIconButton, type MenuEntry } from '../../kit';
import { addRule } from './commands';
import { useRules, type Focus } from './store';
import TermSwatch from './TermSwatch.vue';
import { stampOfChoice } from './tiles';

const { set } = defineProps<{ set: RuleSet }>();

interface Row extends Focus {
  readonly key: string;
  readonly label: string;
  readonly group: RuleGroup;
  readonly rule?: Rule;
  readonly runs: boolean;
}

const rules = useRules();
const list = useTemplateRef('list');
const folded = reactive(new Set<number>());
const dragged = shallowRef<Row>();
const over = shallowRef<{ key: string; after: boolean }>();

const rows = computed(() =>
  set.groups.flatMap((group): Row[] => {
    const runs = groupRuns(group, paramsOf(rules.layer!));
    const members = group.rules.map((rule, index): Row => {
      const label = rule.name ?? `Rule ${index + 1}`;
      return {
        kind: 'rule',
        id: rule.id,
        key: `rule ${rule.id}`,
        label,
        group,
        rule,
        runs: runs && !rule.disabled,
      };
    });
    const header: Row = {
      kind: 'group',
      id: group.id,
      key: `group ${group.id}`,
      label: group.name,
      group,
      runs,
    };
    return folded.has(group.id) ? [header] : [header, ...members];
  }),
);
const current = computed(() =>
  rows.value.find(({ kind, id }) => kind === rules.focus?.kind && id === rules.focus.id),
);

watch(
  () => rules.focus,
  (focus) => focus?.kind === 'rule' && folded.delete(rules.placed.get(focus.id)?.group.id ?? -1),
);
watch(
  () => current.value?.key,
  () => list.value?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
);
onUnmounted(() => (rules.hovered = undefined));

function choose({ kind, id }: Row): void {
  rules.focus = { kind, id };
}

function change({ kind, id }: Row, verb: string, changes?: { disabled?: boolean }): void {
  void rules.change(`${verb} ${kind}`, (kind === 'rule' ? withRule : withGroup)(set, id, changes));
}

function toggle(row: Row): void {
  const { disabled } = row.rule ?? row.group;
  change(row, disabled ? 'Switch on' : 'Switch off', { disabled: !disabled || undefined });
}

function move(row: Row, to: Row, after: boolean): void {
  const { group, rule } = to;
  const next = row.rule
    ? placeRule(
        set,
        row.rule,
        group.id,
        rule ? group.rules.indexOf(rule) + Number(after) : after ? 0 : group.rules.length,
      )
    : placeGroup(set, row.group, set.groups.indexOf(group) + Number(after));
  choose(row);
  void rules.change(`Move ${row.kind}`, next);
}

function step(row: Row, by: 1 | -1): void {
  const peers = row.rule ? rows.value : rows.value.filter(({ rule }) => !rule);
  const next = peers[peers.indexOf(row) + by];
  if (!next || (row.rule && by < 0 && peers.indexOf(next) === 0)) return;
  // Up from the top of a group leads to the end of the one before.
  const before = row.rule && by < 0 && !next.rule ? peers[peers.indexOf(next) - 1] : undefined;
  move(row, before ?? next, before ? !!before.rule : by > 0);
}

function dragOver(event: DragEvent, { key, rule }: Row): void {
  if (!dragged.value) return;
  event.preventDefault();
  const { top, height } = (event.currentTarget as HTMLElement).getBoundingClientRect();
  const isLow = event.clientY > top + height / 2;
  // A rule dropped on a group goes to its top, and a group dropped among rules goes after them.
  over.value = { key, after: !dragged.value.rule === !rule ? isLow : true };
}

function drop(row: Row): void {
  if (dragged.value && over.value) move(dragged.value, row, over.value.after);
  dragged.value = over.value = undefined;
}

function press(event: KeyboardEvent): void {
  const row = current.value;
  const by = ({ ArrowUp: -1, ArrowDown: 1 } as const)[event.key];
  if (by && event.altKey && row) step(row, by);
  else if (by) choose(rows.value[row ? rows.value.indexOf(row) + by : 0] ?? row);
  else if (row && ['Delete', 'Backspace'].includes(event.key)) change(row, 'Delete');
  else if (row && event.key === ' ') toggle(row);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

function menuOf(row: Row): MenuEntry[] {
  choose(row);
  return [
    row.rule
      ? { label: 'Duplicate', run: () => addRule(row.rule) }
      : { label: 'New Rule', run: () => addRule() },
    { label: 'Move Up', shortcut: 'Alt+Up', run: () => step(current.value!, -1) },
    { label: 'Move Down', shortcut: 'Alt+Down', run: () => step(current.value!, 1) },
    '-',
    { label: 'Delete', danger: true, run: () => change(row, 'Delete') },
  ];
}
</script>

<template>
  <div
    ref="list"
    class="rule-list"
    role="listbox"
    aria-label="Rules"
    tabindex="0"
    @keydown="press"
    @pointerleave="rules.hovered = undefined"
  >
    <div
      v-for="row in rows"
      :key="row.key"
      role="option"
      class="row"
      :class="[
        row.kind,
        over?.key === row.key && (over.after ? 'after' : 'before'),
        { idle: !row.runs, pointed: row.rule && rules.pointed.includes(row.id) },
      ]"
      :aria-label="row.label"
      :aria-selected="row === current"
      draggable="true"
      @click="choose(row)"
      @contextmenu="showContextMenu($event, menuOf(row))"
      @pointerenter="rules.hovered = row.rule?.id"
      @dragstart="dragged = row"
      @dragover="dragOver($event, row)"
      @drop.prevent.stop="drop(row)"
      @dragend="dragged = over = undefined"
    >
      <template v-if="row.rule">
        <span class="thumbnail" :style="{ '--size': row.rule.pattern.length }">
          <TermSwatch v-for="(text, index) in row.rule.pattern.flat()" :key="index" :text />
        </span>
        <span class="tile ui-checker">
          <StampPreview
            v-if="rules.sheet && row.rule.tiles.length > 0"
            :source="rules.sheet"
            :stamp="stampOfChoice(row.rule.tiles[0])"
            :size="24"
          />
        </span>
      </template>
      <UiIconButton
        v-else
        :icon="folded.has(row.id) ? ChevronRight : ChevronDown"
        :label="`${folded.has(row.id) ? 'Unfold' : 'Fold'} ${row.label}`"
        tabindex="-1"
        small
        @click.stop="folded.delete(row.id) || folded.add(row.id)"
      />
      <span class="name ui-truncate">{{ row.label }}</span>
      <span v-if="row.rule?.chance !== undefined" class="ui-muted"
        >{{ Math.round(row.rule.chance * 100) }}%</span
      >
      <UiIconButton
        class="eye"
        :icon="(row.rule ?? row.group).disabled ? EyeOff : Eye"
        :label="`Switch ${row.label} ${(row.rule ?? row.group).disabled ? 'on' : 'off'}`"
        tabindex="-1"
        small
        @click.stop="toggle(row)"
      />
    </div>
  </div>
</template>

<style scoped>
.rule-list {
  overflow: auto;
  outline-offset: -1px;
}
.row {
  display: flex;
  align-items: center;
  gap: 6px;
  height: 30px;
  padding: 0 var(--space-1) 0 var(--space-3);
  content-visibility: auto;
}
.group {
  gap: 2px;
  height: var(--row-height);
  padding-left: var(--space-1);
  font-weight: 600;
}
.row:hover {
  background: var(--bg-hover);
}
.row[aria-selected='true'] {
  background: var(--bg-selected);
}
.pointed {
  box-shadow: inset 3px 0 var(--gizmo-hot);
}
.before {
  box-shadow: inset 0 2px var(--accent);
}
.after {
  box-shadow: inset 0 -2px var(--accent);
}
.idle > :not(button) {
  opacity: 0.4;
}
.row:not(:hover, .idle, [aria-selected='true']) .eye {
  visibility: hidden;
}
.name {
  flex: 1;
}
.thumbnail,
.tile {
  flex: none;
  width: 24px;
  height: 24px;
}
.thumbnail {
  display: grid;
  grid-template: repeat(var(--size), minmax(0, 1fr)) / repeat(var(--size), minmax(0, 1fr));
  background: var(--bg-input);
}
</style>
