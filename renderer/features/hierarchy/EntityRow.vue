<script setup lang="ts">
import { ChevronDown, ChevronRight, Eye, EyeOff, Lock, LockOpen } from 'lucide-vue-next';
import { computed, nextTick, ref, useTemplateRef, watch } from 'vue';
import { sameMembers } from '../../../core/base/same';
import { closest, displayName, type Entity } from '../../../core/world';
import { attempt, contributions, shortcutOf, type EditorDocument } from '../../shell/app';
import { stable, stableList, UiIconButton } from '../../kit';
import { entityIcon } from '../../shell/fields';
import { hasFlag, type Flag } from './entity-commands';
import { ROW_HEIGHT } from '../../kit/row-window';
import { useHierarchy } from './store';
import type { TreeRows } from './tree-rows';

const {
  document,
  tree,
  entity,
  expanded = undefined,
} = defineProps<{
  document: EditorDocument;
  tree: TreeRows;
  entity: Entity;
  index: number;
  depth: number;
  expanded?: boolean;
}>();
const emit = defineEmits<{ press: [event: PointerEvent]; frame: []; renamed: [] }>();

const hierarchy = useHierarchy();
const badgeSources = contributions('hierarchyBadges');
const input = useTemplateRef('input');

const name = computed(() => displayName(entity));
const renaming = computed(() => hierarchy.renaming === entity.id);
const selected = computed(() => document.selection.idSet.has(entity.id!));
/** Buttons are most of a row's cost, so those that are off exist only under the pointer. */
const hovered = ref(false);
const badges = stableList(
  () => badgeSources.flatMap((source) => source(entity, document) ?? []),
  sameMembers,
);
/** What depends on other entities than this one. */
const context = stable(() => {
  const world = document.live;
  const parent = entity.parent === undefined ? undefined : world.tryGet(entity.parent);
  return {
    dimmed:
      closest(world, entity.handle, (other) => other.disabled || hasFlag(other, 'hidden')) !== undefined,
    icon: entityIcon(entity, world.childrenOf(entity.handle).size > 0),
    place: tree.isFlat && parent ? displayName(parent) : undefined,
  };
}, sameMembers);

function toggle(flag: Flag): void {
  const entities = selected.value ? document.selection.ids : [entity.id!];
  void attempt('edit.setFlag', {
    document: document.id,
    entities,
    flag,
    value: !hasFlag(entity, flag),
  });
}

function finishRenaming(keep: boolean): void {
  if (!renaming.value) return;
  const typed = input.value?.value ?? name.value;
  hierarchy.renaming = undefined;
  if (keep && typed !== name.value)
    void attempt('edit.rename', {
      document: document.id,
      entities: [entity.id!],
      name: typed || undefined,
    });
}

function leaveBy(keep: boolean): void {
  finishRenaming(keep);
  emit('renamed');
}

watch(
  () => entity.handle,
  () => (hovered.value = false),
);

watch(
  renaming,
  async (now) => {
    if (!now) return;
    await nextTick();
    // Set once and not bound, so that drawing the row again leaves the typing alone.
    if (input.value) input.value.value = name.value;
    input.value?.focus({ preventScroll: true });
    input.value?.select();
  },
  { immediate: true },
);
</script>

<template>
  <div
    class="ui-row entity-row"
    :class="{ dimmed: context.dimmed, disabled: entity.disabled, instance: entity.link }"
    role="treeitem"
    :aria-label="name"
    :aria-description="badges.map(({ tooltip }) => tooltip).join('. ') || undefined"
    :aria-level="depth + 1"
    :aria-expanded="expanded"
    :aria-selected="selected"
    :style="{ '--depth': depth, top: `${index * ROW_HEIGHT}px` }"
    @pointerdown="emit('press', $event)"
    @dblclick="emit('frame')"
    @pointerenter="hovered = true"
    @pointerleave="hovered = false"
  >
    <span v-if="expanded === undefined" class="twisty" />
    <span
      v-else
      class="twisty"
      aria-hidden="true"
      @pointerdown.stop
      @dblclick.stop
      @click="tree.setExpanded([entity.handle], !expanded, $event.altKey)"
    >
      <component :is="expanded ? ChevronDown : ChevronRight" :size="12" />
    </span>
    <component :is="context.icon" :size="14" class="icon" aria-hidden="true" />
    <input
      v-if="renaming"
      ref="input"
      class="ui-input"
      aria-label="New name"
      spellcheck="false"
      @pointerdown.stop
      @dblclick.stop
      @contextmenu.stop
      @blur="finishRenaming(true)"
      @keydown.enter.stop.prevent="leaveBy(true)"
      @keydown.esc.stop.prevent="leaveBy(false)"
    />
    <template v-else>
      <span class="name ui-truncate">{{ name }}</span>
      <component
        :is="badge.icon"
        v-for="(badge, at) in badges"
        :key="at"
        :size="12"
        :class="badge.tone"
        :data-tooltip="badge.tooltip"
        aria-hidden="true"
      />
      <span class="place ui-truncate">{{ context.place }}</span>
      <span class="flags" @pointerdown.stop @mousedown.prevent @dblclick.stop>
        <UiIconButton
          v-if="hovered || hasFlag(entity, 'locked')"
          :icon="hasFlag(entity, 'locked') ? Lock : LockOpen"
          :label="hasFlag(entity, 'locked') ? 'Unlock' : 'Lock'"
          :shortcut="shortcutOf('entity.locked')"
          tabindex="-1"
          small
          @click="toggle('locked')"
        />
        <UiIconButton
          v-if="hovered || hasFlag(entity, 'hidden')"
          :icon="hasFlag(entity, 'hidden') ? EyeOff : Eye"
          :label="hasFlag(entity, 'hidden') ? 'Show' : 'Hide'"
          :shortcut="shortcutOf('entity.hidden')"
          tabindex="-1"
          small
          @click="toggle('hidden')"
        />
      </span>
    </template>
  </div>
</template>

<style scoped>
.entity-row {
  position: absolute;
  gap: var(--space-1);
  height: var(--row-height);
  padding: 0 var(--space-1) 0 var(--inset);
  /* Deep rows are indented no further than leaves room for a name. */
  --inset: min(2px + var(--depth) * 14px, max(44px, 100% - 136px));
}
.twisty {
  display: grid;
  flex: none;
  place-items: center;
  width: 16px;
  height: 100%;
  margin-right: -3px;
  color: var(--text-muted);
}
.icon,
.place {
  color: var(--text-faint);
}
.place {
  flex: 1;
  font-size: var(--font-size-small);
}
.instance .icon,
.prefab {
  color: var(--prefab);
}
.built {
  color: var(--built);
}
.warning {
  color: var(--warning);
}
.error {
  color: var(--danger);
}
.dimmed .name,
.dimmed .icon {
  opacity: 0.5;
}
.disabled .name {
  text-decoration: line-through;
}
.flags {
  display: flex;
  flex: none;
}
input {
  height: 20px;
}
</style>
