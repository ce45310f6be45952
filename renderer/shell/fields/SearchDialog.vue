<script setup lang="ts">
// Finds an entity anywhere in the project, and closes with the hit.
import { computed, ref, shallowRef, watch } from 'vue';
import { SEARCH_SCOPES, type SearchScope } from '../../../core/content/entity-search';
import type { SearchHit, SearchResult } from '../../../core/protocol/features/rooms';
import { countOf, UiDialog, UiSearchInput, UiSegmented, UiSelect } from '../../kit';
import { attempt } from '../app';
import type { PickerItem } from './picker';
import PickerList from './PickerList.vue';
import { fileItems } from './suggestions';

/** An empty `file` stands for all. */
interface Search {
  readonly query: string;
  readonly scope: SearchScope;
  readonly file: string;
}

const {
  search,
  scenesOnly,
  remember = undefined,
} = defineProps<{
  title: string;
  search: Search;
  /** Hears of each change, so that the same search can be opened again. */
  remember?: (search: Search) => void;
  /** With no query, it then lists them all. */
  scenesOnly?: boolean;
}>();
const emit = defineEmits<{ close: [hit?: SearchHit] }>();

const SCOPES = SEARCH_SCOPES.map((value) => ({ value, label: value[0].toUpperCase() + value.slice(1) }));
const files = [
  { value: '', label: scenesOnly ? 'Every scene' : 'Whole project' },
  ...fileItems('scene').map(({ value }) => value),
];
const [query, scope, file] = [ref(search.query), ref(search.scope), ref(search.file)];
const result = shallowRef<SearchResult>();
const searching = ref(false);

watch(
  [query, scope, file],
  async (_now, _before, onCleanup) => {
    let current = true;
    onCleanup(() => (current = false));
    const now = { query: query.value, scope: scope.value, file: file.value };
    remember?.(now);
    searching.value = query.value.trim() !== '' || file.value !== '' || scenesOnly;
    const args = { ...now, file: file.value || undefined, scenesOnly };
    const found = searching.value ? await attempt('search.find', args) : undefined;
    if (current) [result.value, searching.value] = [found, false];
  },
  { immediate: true },
);

const items = computed(() =>
  (result.value?.hits ?? []).map(({ name, detail, file: group }, index): PickerItem => ({
    value: String(index),
    label: name,
    detail,
    group,
  })),
);
const summary = computed(() => {
  if (searching.value) return 'Searching…';
  if (!result.value) return 'A value can name its field, as in key = gold.';
  const { hits, more, unreadable } = result.value;
  if (hits.length + unreadable.length === 0) return '';
  return [
    `${countOf(hits.length + more, 'entity', 'entities')}${more > 0 ? `; the first ${hits.length} are listed` : ` in ${countOf(new Set(hits.map((hit) => hit.file)).size, 'file')}`}.`,
    unreadable.length > 0 ? `Not searched, as they cannot be read: ${unreadable.join(', ')}.` : '',
  ].join(' ');
});
</script>

<template>
  <UiDialog :title :width="640" :height="520" @close="emit('close')">
    <PickerList
      :query
      label="Matches"
      :source="() => items"
      empty="Type a name, a component, a tag or a value."
      @pick="emit('close', result!.hits[Number($event)])"
    >
      <template #search>
        <UiSearchInput
          v-model="query"
          label="Search for"
          @focusin="($event.target as HTMLInputElement).select?.()"
        />
        <div class="filters">
          <UiSegmented v-model="scope" label="Search by" :options="SCOPES" />
          <UiSelect v-model="file" label="Search in" :options="files" />
        </div>
      </template>
    </PickerList>
    <p class="ui-muted" role="status">{{ summary }}</p>
  </UiDialog>
</template>

<style scoped>
.filters {
  display: flex;
  gap: var(--space-2);
  margin: var(--space-1) 0;
}
</style>
