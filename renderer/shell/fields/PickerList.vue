<script setup lang="ts">
// A search box over a list. The arrow keys move through the list while the focus stays in the box.
import { computed, ref, useId, watch } from 'vue';
import { UiSearchInput } from '../../kit';
import type { PickerItem, PickerSource } from './picker';
import TextureThumbnail from './TextureThumbnail.vue';

const { label, source, current } = defineProps<{
  label: string;
  source: PickerSource;
  current?: string;
  empty?: string;
}>();
const emit = defineEmits<{ pick: [value: string] }>();

const PAGE = 100;
const limit = ref(PAGE);
const listId = useId();
const query = ref('');
const active = ref(0);

const found = computed(() => {
  const items: PickerItem[] = [];
  for (const item of source(query.value.trim())) if (items.push(item) > limit.value) break;
  return items;
});
const items = computed(() => found.value.slice(0, limit.value));

watch(
  query,
  () =>
    (active.value = query.value
      ? 0
      : Math.max(
          0,
          items.value.findIndex((item) => item.value === current),
        )),
  { immediate: true },
);

watch(
  () => label,
  () => ((query.value = ''), (active.value = 0)),
);

watch(query, () => (limit.value = PAGE));

function move(by: number): void {
  active.value = (active.value + by + items.value.length) % (items.value.length || 1);
  document.getElementById(`${listId}-${active.value}`)?.scrollIntoView({ block: 'nearest' });
}

function extendNearEnd({ currentTarget }: Event): void {
  const { scrollTop, scrollHeight, clientHeight } = currentTarget as HTMLElement;
  if (scrollTop + 2 * clientHeight > scrollHeight && found.value.length > limit.value) limit.value += PAGE;
}

function choose(): void {
  const item = items.value[active.value];
  if (item) emit('pick', item.value);
}
</script>

<template>
  <div
    class="picker"
    @keydown.down.prevent="move(1)"
    @keydown.up.prevent="move(-1)"
    @keydown.enter.prevent="choose"
  >
    <UiSearchInput v-model="query" :label="`Search ${label}`" />
    <div
      class="list"
      role="listbox"
      @scroll="extendNearEnd"
      tabindex="-1"
      :aria-label="label"
      :aria-activedescendant="`${listId}-${active}`"
    >
      <template v-for="(item, index) in items" :key="item.value">
        <p v-if="item.group && item.group !== items[index - 1]?.group" class="note">{{ item.group }}</p>
        <div
          :id="`${listId}-${index}`"
          class="ui-row"
          role="option"
          :aria-label="item.label"
          :aria-selected="index === active"
          :data-tooltip="item.tooltip"
          @click="emit('pick', item.value)"
        >
          <TextureThumbnail v-if="item.texture" :texture="item.texture" />
          <component :is="item.icon" v-else-if="item.icon" :size="14" class="ui-muted" aria-hidden="true" />
          <span class="ui-truncate label" :class="{ current: item.value === current }">{{ item.label }}</span>
          <span class="ui-truncate detail">{{ item.detail }}</span>
        </div>
      </template>
      <p v-if="items.length === 0" class="note">
        {{ query ? 'Nothing matches.' : (empty ?? 'There is nothing to choose.') }}
      </p>
    </div>
    <span class="ui-visually-hidden" aria-live="polite">{{ items[active]?.label }}</span>
  </div>
</template>

<style scoped>
.picker {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  gap: var(--space-2);
  width: 270px;
}
.list {
  max-height: min(340px, 40vh);
  overflow-y: auto;
}
.ui-row {
  min-height: 26px;
  border-radius: var(--radius);
}
.label {
  flex: none;
  max-width: 80%;
}
.current {
  color: var(--accent);
}
.detail {
  flex: 1;
  color: var(--text-faint);
  font-size: var(--font-size-small);
  text-align: right;
}
.note {
  padding: var(--space-1) var(--space-2);
  color: var(--text-faint);
  font-size: var(--font-size-small);
}
</style>
