<script setup lang="ts">
// At the top of the inspector: which prefab the selection comes from, and how it differs.
import { Box, ChevronDown, ChevronRight, Ellipsis, Undo2, Upload } from 'lucide-vue-next';
import { computed } from 'vue';
import { isInstanceRoot } from '../../../core/prefab/instances';
import { fileNameOf } from '../../../core/project';
import type { Entity } from '../../../core/world';
import { runAction, useDocument } from '../../shell/app';
import { countOf, UiBanner, UiButton, UiDropdownMenu, UiIconButton } from '../../kit';
import { apply, applyItems, revert, selectedScopes, update } from './commands';
import { anchorOf } from './in-place';
import { editInPlace } from './opening';
import OverrideList from './OverrideList.vue';
import { usePrefabs } from './store';

const MENU = [
  'prefabs.editInPlace',
  'prefabs.open',
  'prefabs.selectRoot',
  'prefabs.findUses',
  '-',
  'prefabs.replace',
  'prefabs.createVariant',
  'prefabs.variantFromInstance',
  '-',
  'prefabs.unpack',
  'prefabs.unpackCompletely',
];

const props = defineProps<{ entities: readonly Entity[] }>();
const prefabs = usePrefabs();

const sources = computed(() => [...new Set(prefabs.instances.map(({ link }) => link!.source))]);
const { live } = useDocument();
const entity = computed(() => props.entities.findLast(({ link }) => link)!);
const standing = computed(() => prefabs.instance && prefabs.standingOf(prefabs.instance));
const failure = computed(() => prefabs.placed.get(sources.value[0])?.failure);
const listed = computed(() =>
  (prefabs.reports ?? []).flatMap(({ overrides }) => overrides.filter(({ placement }) => !placement)),
);
const fitting = computed(() => listed.value.filter(({ stale }) => !stale));
const total = computed(() => listed.value.length + (prefabs.report?.added.length ?? 0));
const overriding = computed(
  () => prefabs.reports?.filter(({ overrides }) => overrides.some(({ placement }) => !placement)).length,
);
/** A selection too large to be described may have some. */
const hasAny = computed(() => fitting.value.length > 0 || (!prefabs.instance && !prefabs.reports));
const canApply = computed(() => prefabs.allCurrent && hasAny.value);
/** Instances of several prefabs each give to their own. */
const receivers = computed(() =>
  sources.value.length === 1 ? applyItems(selectedScopes(), fitting.value) : [],
);

const role = computed(() => {
  if (!prefabs.instance) return `${countOf(prefabs.instances.length, 'instance')} of`;
  return props.entities.some(({ id }) => id === prefabs.instance!.id) ? 'Instance of' : 'Part of';
});
/** The other prefabs that have a say in the selected entity. */
const related = computed(() => {
  const bases = prefabs.report?.bases ?? [];
  const anchor = prefabs.instance && anchorOf(live, entity.value);
  const nested = anchor && !isInstanceRoot(anchor) ? anchor.link!.nested!.source : undefined;
  const role = anchor?.id === entity.value.id ? 'Nested instance of' : 'In a nested';
  return [
    ...bases.map((source) => ({ role: 'A variant of', source })),
    ...(nested === undefined || bases.includes(nested) ? [] : [{ role, source: nested }]),
  ];
});
</script>

<template>
  <div class="instance" role="group" aria-label="Prefab">
    <div class="line">
      <Box :size="14" class="icon" aria-hidden="true" />
      <span class="role">{{ role }}</span>
      <button
        v-if="sources.length === 1"
        type="button"
        class="source ui-truncate"
        :data-tooltip="`Edit ${sources[0]} in place`"
        @click="editInPlace(entity, sources[0])"
      >
        {{ fileNameOf(sources[0]) }}
      </button>
      <span v-else>{{ countOf(sources.length, 'prefab') }}</span>
      <span class="ui-spacer" />
      <UiDropdownMenu :items="MENU" align="end">
        <UiIconButton :icon="Ellipsis" label="Prefab actions" small />
      </UiDropdownMenu>
    </div>
    <div v-for="other in related" :key="other.source" class="line related">
      <span class="role">{{ other.role }}</span>
      <button
        type="button"
        class="source ui-truncate"
        :data-tooltip="`Edit ${other.source}`"
        @click="editInPlace(entity, other.source)"
      >
        {{ fileNameOf(other.source) }}
      </button>
    </div>

    <UiBanner v-if="standing === 'placeholder'" kind="error">
      {{ prefabs.instance!.link!.problem }} The instance is saved as it was, and heals when the prefab can be
      read.
      <template #actions><UiButton @click="runAction('prefabs.replace')">Replace…</UiButton></template>
    </UiBanner>
    <UiBanner v-else-if="standing === 'behind'" kind="warning">
      This shows an earlier version of the prefab than the file holds.
      <template #actions><UiButton @click="update">Update</UiButton></template>
    </UiBanner>
    <UiBanner v-else-if="standing && failure" kind="error">
      {{ failure }} {{ standing === 'stale' ? 'This is its last good version.' : '' }}
    </UiBanner>

    <template v-if="standing !== 'placeholder'">
      <button
        v-if="prefabs.instance"
        type="button"
        class="toggle"
        :class="{ some: total > 0 }"
        :disabled="total === 0"
        :aria-expanded="prefabs.listOpen"
        @click="prefabs.listOpen = !prefabs.listOpen"
      >
        <component :is="prefabs.listOpen ? ChevronDown : ChevronRight" :size="14" aria-hidden="true" />
        {{ total === 0 ? 'No overrides' : countOf(total, 'override') }}
      </button>
      <span v-else-if="prefabs.reports" class="role">
        {{ total === 0 ? 'No overrides' : `${countOf(total, 'override')} in ${overriding} of them` }}
      </span>
      <OverrideList
        v-if="prefabs.report && total > 0 && prefabs.listOpen"
        :key="prefabs.instance!.id"
        :instance="prefabs.instance!.id!"
        :report="prefabs.report"
        :can-apply="standing === 'current'"
      />
      <div class="buttons">
        <UiButton :icon="Undo2" :disabled="!hasAny" @click="revert(selectedScopes())">Revert All</UiButton>
        <UiDropdownMenu v-if="receivers.length > 1" :items="receivers">
          <UiButton :icon="Upload" :disabled="!canApply">Apply All…</UiButton>
        </UiDropdownMenu>
        <UiButton v-else :icon="Upload" :disabled="!canApply" @click="apply(selectedScopes())"
          >Apply All</UiButton
        >
      </div>
    </template>
  </div>
</template>

<style scoped>
.instance {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-1);
  margin: var(--space-2);
  padding: var(--space-1) var(--space-2) var(--space-2);
  border-radius: var(--radius);
  background: color-mix(in srgb, var(--prefab) 9%, transparent);
}
.line {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  min-height: var(--row-height);
}
.related {
  min-height: 0;
  padding-left: calc(14px + var(--space-1));
}
.icon {
  color: var(--prefab);
}
.role {
  flex: none;
  color: var(--text-muted);
}
.source,
.toggle {
  cursor: pointer;
}
.source {
  color: var(--prefab);
}
.source:hover {
  text-decoration: underline;
}
.toggle {
  display: flex;
  align-items: center;
  gap: var(--space-1);
  color: var(--text-muted);
}
.toggle.some {
  color: var(--text);
}
.toggle:disabled {
  cursor: default;
}
.buttons {
  display: grid;
  grid-template-columns: 1fr 1fr;
  gap: var(--space-1);
}
</style>
