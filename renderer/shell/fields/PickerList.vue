<script setup lang="ts">
// The one picker: a search box over a list. The arrow keys move through the list while the focus stays in the box.
import { computed, ref, useId, useTemplateRef, watch, type HTMLAttributes } from 'vue';
import { UiList, UiSearchInput, UiShortcut } from '../../kit';
import type { PickerItem, PickerSource } from './picker';
import TextureThumbnail from './TextureThumbnail.vue';

const {
  label,
  source,
  current,
  waits,
  rowHeight = 26,
} = defineProps<{
  label: string;
  source: PickerSource;
  current?: string;
  empty?: string;
  rowHeight?: number;
  /** A click only marks an item, for a dialog whose button calls `choose`. */
  waits?: boolean;
}>();
const emit = defineEmits<{ pick: [value: string] }>();
const query = defineModel<string>('query', { default: '' });

const ROWS_SHOWN = 12;
/** A list as short as Add Component's is all there, for a screen reader to go through. */
const OVERSCAN = 50;
const listId = useId();
const list = useTemplateRef('list');
const active = ref(0);

/** A string is a group's heading. */
const rows = computed(() =>
  source(query.value.trim()).flatMap((item, index, items) =>
    item.group && item.group !== items[index - 1]?.group ? [item.group, item] : item,
  ),
);
const itemAt = (index: number): PickerItem | undefined =>
  typeof rows.value[index] === 'string' ? undefined : rows.value[index];

function moveTo(index: number, direction = 1): void {
  const count = rows.value.length || 1;
  active.value = (index + count) % count;
  if (typeof rows.value[active.value] === 'string') moveTo(active.value + direction, direction);
}

watch(
  () => label,
  () => (query.value = ''),
);
watch(
  [query, () => label],
  () =>
    moveTo(
      query.value
        ? 0
        : Math.max(
            0,
            rows.value.findIndex((_, index) => current !== undefined && itemAt(index)?.value === current),
          ),
    ),
  { immediate: true },
);

function choose(index = active.value): void {
  const item = itemAt(index);
  if (item && !item.disabled) emit('pick', item.value);
}

function rowProps(row: PickerItem | string, index: number): HTMLAttributes {
  if (typeof row === 'string') return { role: 'presentation', 'aria-selected': undefined, class: 'heading' };
  const tooltip = { 'data-tooltip': row.tooltip };
  return {
    ...tooltip,
    'aria-label': row.label,
    'aria-disabled': row.disabled,
    onClick: () => (waits ? moveTo(index) : choose(index)),
    onDblclick: () => waits && choose(index),
  };
}

defineExpose({ choose, marked: computed(() => itemAt(active.value)) });
</script>

<template>
  <div
    class="picker"
    @keydown.down.prevent="moveTo(active + 1)"
    @keydown.up.prevent="moveTo(active - 1, -1)"
    @keydown.enter.prevent="choose()"
  >
    <slot name="search" :list-id :active-id="list?.rowId(active)">
      <UiSearchInput v-model="query" :label="`Search ${label}`" />
    </slot>
    <UiList
      v-if="rows.length > 0"
      :id="listId"
      ref="list"
      v-slot="{ item }"
      :active
      :label
      tabindex="-1"
      :items="rows"
      :row-height
      :overscan="OVERSCAN"
      :row-props
      :style="{ height: `min(${Math.min(rows.length, ROWS_SHOWN) * rowHeight}px, 45vh)` }"
      @mousedown.prevent
    >
      <span v-if="typeof item === 'string'" class="note">{{ item }}</span>
      <template v-else>
        <TextureThumbnail v-if="item.image" :image="item.image" />
        <span v-else-if="'icon' in item" class="icon ui-muted" aria-hidden="true">
          <component :is="item.icon" v-if="item.icon" :size="14" />
        </span>
        <span class="ui-truncate label" :class="{ current: item.value === current }">{{ item.label }}</span>
        <span class="ui-truncate ui-spacer detail note">{{ item.detail }}</span>
        <UiShortcut v-if="item.shortcut" :shortcut="item.shortcut" />
      </template>
    </UiList>
    <p v-else class="note nothing" role="status">
      {{ query ? 'Nothing matches. Try fewer letters.' : (empty ?? 'There is nothing to choose.') }}
    </p>
    <span class="ui-visually-hidden" aria-live="polite">{{ itemAt(active)?.label }}</span>
  </div>
</template>

<style scoped>
.picker {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-2);
}
.picker :deep(.ui-row) {
  gap: var(--space-2);
  border-radius: var(--radius);
}
.picker :deep([aria-disabled='true']) {
  opacity: 0.45;
}
.picker :deep(.heading) {
  pointer-events: none;
}
.icon {
  display: flex;
  flex: none;
  width: 14px;
}
.label {
  flex: none;
  max-width: 80%;
}
.current {
  color: var(--accent);
}
.note {
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
.nothing {
  padding: var(--space-1) var(--space-2);
}
</style>
