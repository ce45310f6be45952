<script setup lang="ts">
// The rows in view. A click in the viewport may replace them all, so a row is plain elements and no component.
import { ChevronDown, ChevronRight } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { closest, displayName, type Entity, type Handle } from '../../../core/world';
import { contributions, navigation, type EditorDocument } from '../../shell/app';
import { ROW_HEIGHT } from '../../kit/row-window';
import { entityIcon } from '../../shell/fields';
import { hasFlag } from './entity-commands';
import RowFlags from './RowFlags.vue';
import RowName from './RowName.vue';
import { useHierarchy } from './store';
import type { TreeRows } from './tree-rows';

const { document, tree, indices } = defineProps<{
  document: EditorDocument;
  tree: TreeRows;
  indices: readonly number[];
  count: number;
  treeId: string;
  current?: Handle;
  dropSide: (handle: Handle) => string | undefined;
}>();
const emit = defineEmits<{ press: [event: PointerEvent, handle: Handle]; renamed: [] }>();

const hierarchy = useHierarchy();
const badgeSources = contributions('hierarchyBadges');
const hovered = ref<Handle>();
const highlighted = computed(() => new Set(document.selection.highlighted));
const isOff = (entity: Entity): boolean => !!entity.disabled || hasFlag(entity, 'hidden');

const rows = computed(() => {
  const { placeless: world } = document;
  void tree.revision.value;
  return indices.map((index) => {
    const entity = world.get(tree.rows[index]);
    const { handle, parent, disabled, link } = entity;
    const depth = tree.depthOf(handle);
    return {
      entity,
      depth,
      expanded: tree.isExpanded(handle),
      name: displayName(entity),
      icon: entityIcon(entity, world.childrenOf(handle).size > 0),
      badges: badgeSources.flatMap((source) => source(entity, document) ?? []),
      place: tree.isFlat && parent !== undefined ? displayName(world.get(parent)) : undefined,
      classes: { dimmed: closest(world, handle, isOff) !== undefined, disabled, instance: link },
    };
  });
});

let nextKey = 0;
/** A row that scrolls out of view is handed to one that comes in, which is much quicker than making a new one. */
const keys = computed<ReadonlyMap<Handle, number>>((before = new Map()) => {
  const handles = rows.value.map(({ entity }) => entity.handle);
  const kept = new Set(handles.map((handle) => before.get(handle)));
  const free = [...before.values()].filter((key) => !kept.has(key));
  return new Map(handles.map((handle) => [handle, before.get(handle) ?? free.shift() ?? nextKey++]));
});

/** The list listens for all its rows. */
function entityUnder({ target, currentTarget }: Event): Entity | undefined {
  const row = (target as Element).closest('.entity-row')!;
  return rows.value[[...(currentTarget as Element).children].indexOf(row)]?.entity;
}

function press(event: PointerEvent): void {
  const entity = entityUnder(event);
  if (entity) emit('press', event, entity.handle);
  else if (event.button === 0) document.selection.select([]);
}

function frame(event: MouseEvent): void {
  const entity = entityUnder(event);
  if (entity) navigation.frame.emit([entity.id!]);
}
</script>

<template>
  <div
    class="rows"
    role="none"
    :style="{ height: `${(count + 1) * ROW_HEIGHT}px`, paddingTop: `${(indices[0] ?? 0) * ROW_HEIGHT}px` }"
    @pointerdown="press"
    @dblclick="frame"
    @pointerover="hovered = entityUnder($event)?.handle"
    @pointerleave="hovered = undefined"
  >
    <div
      v-for="{ entity, depth, expanded, name, icon, badges, place, classes } in rows"
      :id="entity.handle === current ? `${treeId}-${current}` : undefined"
      :key="keys.get(entity.handle)"
      class="ui-row entity-row"
      :class="[classes, { current: entity.handle === current, highlighted: highlighted.has(entity.id!) }]"
      role="treeitem"
      :aria-label="name"
      :aria-description="badges.map(({ tooltip }) => tooltip).join('. ') || undefined"
      :aria-level="depth + 1"
      :aria-expanded="expanded"
      :aria-selected="document.selection.idSet.has(entity.id!)"
      :data-drop="dropSide(entity.handle)"
      :style="`--depth: ${depth}`"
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
      <component :is="icon" :size="14" class="icon" aria-hidden="true" />
      <RowName
        v-if="hierarchy.renaming === entity.id"
        :id="entity.id!"
        :key="entity.id"
        :document
        :name
        @left="emit('renamed')"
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
        <span class="place ui-truncate">{{ place }}</span>
        <RowFlags
          v-if="hovered === entity.handle || hasFlag(entity, 'locked') || hasFlag(entity, 'hidden')"
          :document
          :entity
          :hovered="hovered === entity.handle"
        />
      </template>
    </div>
  </div>
</template>

<style scoped>
.rows {
  min-height: 100%;
  /* Rows are handed on as they scroll out, so none can hold the view in place. */
  overflow-anchor: none;
}
.entity-row {
  position: relative;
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
.highlighted {
  box-shadow: inset 2px 0 var(--built);
}
[data-drop='inside'] {
  box-shadow: inset 0 0 0 1.5px var(--drop);
}
:is([data-drop='before'], [data-drop='after'])::after {
  content: '';
  position: absolute;
  right: 0;
  left: calc(var(--inset) + 14px);
  height: 2px;
  background: var(--drop);
}
[data-drop='before']::after {
  top: 0;
}
[data-drop='after']::after {
  bottom: 0;
}
</style>
