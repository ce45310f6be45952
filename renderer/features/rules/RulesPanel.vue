<script setup lang="ts">
import { FolderPlus, Grid2x2Check, LayoutGrid, Pipette, Plus, Sparkles, WandSparkles } from 'lucide-vue-next';
import { computed, ref, useTemplateRef, watch, watchEffect } from 'vue';
import { fileNameOf } from '../../../core/project';
import { displayName } from '../../../core/world';
import { findAction, navigation, runAction, useDocuments } from '../../shell/app';
import {
  countOf,
  openDialog,
  UiBanner,
  UiButton,
  UiEmptyState,
  UiIconButton,
  UiPanel,
  UiSegmented,
} from '../../kit';
import { addGroup, addRule } from './commands';
import GroupOptions from './GroupOptions.vue';
import LayoutDialog from './LayoutDialog.vue';
import PatternEditor from './PatternEditor.vue';
import RuleList from './RuleList.vue';
import RuleOptions from './RuleOptions.vue';
import RuleTiles from './RuleTiles.vue';
import { useRules, type Picking } from './store';

const HINTS: Record<Picking, string> = {
  rule: 'Click a cell of the level.',
  example: 'Click a tile that you painted over this layer.',
};
const PAGES = [
  { value: 'tiles', label: 'Tiles' },
  { value: 'settings', label: 'Settings' },
] as const;

const page = ref<(typeof PAGES)[number]['value']>('tiles');
const [rules, documents] = [useRules(), useDocuments()];
const rule = computed(() => {
  const { focus, placed } = rules;
  return focus?.kind === 'group' ? undefined : placed.get(focus?.id ?? -1)?.rule;
});
// A rule without tiles does nothing, whatever its settings.
watch(
  () => rule.value?.id,
  () => rule.value?.tiles.length === 0 && (page.value = 'tiles'),
);
const group = computed(() =>
  rules.set?.groups.find(({ id }) => rules.focus?.kind === 'group' && id === rules.focus.id),
);

const content = useTemplateRef('content');
watchEffect((onCleanup) => {
  // A panel that is folded, or behind another, has no height.
  const observer = new ResizeObserver(([{ contentRect }]) => (rules.isOnScreen = contentRect.height > 0));
  if (content.value) observer.observe(content.value);
  onCleanup(() => {
    observer.disconnect();
    rules.isOnScreen = false;
  });
});

function pick(what: Picking): void {
  rules.picking = rules.picking === what ? undefined : what;
}

function fromLayout(): void {
  void openDialog(LayoutDialog, { sheet: rules.sheet });
}

function showProblem(): void {
  const { file, line, column } = rules.problem!;
  navigation.showCode.emit({ path: file!, line, column });
}
</script>

<template>
  <UiPanel v-if="rules.layer">
    <template #toolbar>
      <template v-if="rules.set">
        <UiButton variant="ghost" :icon="Plus" @click="addRule()">New Rule</UiButton>
        <UiIconButton :icon="FolderPlus" label="New Group" @click="addGroup('Group')" />
        <UiIconButton
          :icon="LayoutGrid"
          label="Rules from a Layout"
          :disabled="!rules.sheet"
          @click="fromLayout"
        />
        <UiIconButton
          :icon="Sparkles"
          label="Rule from a Painted Example"
          :pressed="rules.picking === 'example'"
          @click="pick('example')"
        />
        <UiIconButton
          :icon="Pipette"
          label="Find the Rule of a Cell"
          :pressed="rules.picking === 'rule'"
          @click="pick('rule')"
        />
        <span v-if="rules.picking" class="ui-truncate" role="status">{{ HINTS[rules.picking] }}</span>
      </template>
      <span class="ui-spacer" />
      <UiButton
        v-if="rules.set && rules.otherUsers > 0"
        :variant="rules.othersLag ? 'primary' : 'ghost'"
        data-tooltip="Saves these rules, and rebuilds their layers in every scene and prefab"
        @click="rules.updateUsers"
        >Update {{ countOf(rules.otherUsers, 'Other File') }}</UiButton
      >
      <span class="layer ui-truncate">{{ displayName(rules.layer) }}</span>
      <button
        v-if="rules.path"
        type="button"
        class="ui-link ui-truncate"
        data-tooltip="Every layer that uses this file changes with it. Click to see its text."
        @click="navigation.showCode.emit({ path: rules.path })"
      >
        {{ fileNameOf(rules.path) }}
      </button>
    </template>
    <div ref="content" class="content">
      <UiBanner v-if="rules.problem" kind="error">
        {{ rules.problem.message }}
        <button v-if="rules.problem.file" type="button" class="ui-link" @click="showProblem">
          {{ fileNameOf(rules.problem.file) }}:{{ rules.problem.line ?? 1 }}
        </button>
      </UiBanner>
      <UiEmptyState
        v-if="rules.set?.groups.length === 0"
        :icon="WandSparkles"
        title="There are no rules yet"
        hint="Start a whole set from a block of tiles that join up, or make rules one by one."
      >
        <UiButton variant="primary" :disabled="!rules.sheet" @click="fromLayout"
          >Start from a Layout</UiButton
        >
      </UiEmptyState>
      <div v-else-if="rules.set" class="columns">
        <RuleList class="list" :set="rules.set" />
        <div class="details">
          <template v-if="rule">
            <PatternEditor :rule />
            <div class="result">
              <UiSegmented v-model="page" label="Part of the rule" :options="PAGES" />
              <RuleOptions v-if="page === 'settings'" :rule />
              <RuleTiles v-else-if="rules.sheet" :rule :sheet="rules.sheet" />
            </div>
          </template>
          <GroupOptions v-else-if="group" :group />
          <UiEmptyState
            v-else
            title="Choose a rule"
            hint="Rules run from the top down, and the first that matches a cell draws in front."
          />
        </div>
      </div>
    </div>
  </UiPanel>
  <UiEmptyState
    v-else
    :icon="WandSparkles"
    title="No rule layer is selected"
    hint="Paint values such as wall and water on a value grid, and let a rule layer choose the tiles."
  >
    <UiButton
      v-if="findAction('rules.newLayer')?.enabled?.()"
      :icon="Plus"
      @click="runAction('rules.newLayer')"
      >Add Rule Layer</UiButton
    >
    <UiButton v-else :icon="Grid2x2Check" :disabled="!documents.editable" @click="runAction('rules.newGrid')"
      >Add Value Grid</UiButton
    >
  </UiEmptyState>
</template>

<style scoped>
.content {
  display: flex;
  flex-direction: column;
  height: 100%;
}
.columns {
  display: flex;
  flex: 1;
  min-height: 0;
  border-top: 1px solid var(--border);
}
.list {
  flex: 0 0 clamp(190px, 22%, 260px);
  border-right: 1px solid var(--border);
}
.details {
  display: flex;
  flex: 1;
  flex-wrap: wrap;
  align-content: start;
  gap: var(--space-2) var(--space-3);
  min-width: 0;
  padding: var(--space-2);
  overflow: auto;
}
.result {
  display: flex;
  flex: 1 1 260px;
  flex-direction: column;
  gap: var(--space-1);
  min-width: 0;
  max-height: 100%;
}
.result > .ui-segmented {
  align-self: start;
}
.layer {
  padding-left: var(--space-2);
}
.ui-link {
  padding: 0 var(--space-1);
}
</style>
