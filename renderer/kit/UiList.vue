<script setup lang="ts" generic="Item">
// A virtualised list of equal rows. The list holds the focus, and the arrow keys move its `active` row.
import { useId, useTemplateRef, watch, type HTMLAttributes } from 'vue';
import { ROW_HEIGHT, useRowWindow } from './row-window';

const {
  items,
  role = 'listbox',
  rowHeight = ROW_HEIGHT,
  overscan,
} = defineProps<{
  items: readonly Item[];
  label: string;
  role?: 'listbox' | 'tree';
  rowHeight?: number;
  /** How many rows are drawn beyond each end of the view. */
  overscan?: number;
  /** Attributes and listeners for a row's element. */
  rowProps?: (item: Item, index: number) => HTMLAttributes;
}>();
const active = defineModel<number>('active', { default: -1 });
const emit = defineEmits<{ /** Enter or Space on the active row. */ choose: [item: Item, index: number] }>();

const id = useId();
const scroller = useTemplateRef<HTMLElement>('scroller');
const { indices, pageSize, scrollTo, stepFrom } = useRowWindow(
  scroller,
  () => items.length,
  rowHeight,
  overscan,
);

// A list that is new, or was hidden, has only now a height to scroll within. One that shrinks may lose its row.
watch([active, pageSize], () => scrollTo(active.value), { flush: 'post' });

function onKeydown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || items.length === 0) return;
  const next = stepFrom(active.value, event.key);
  if (next !== undefined) active.value = next;
  else if ((event.key === 'Enter' || event.key === ' ') && active.value in items)
    emit('choose', items[active.value], active.value);
  else return;
  event.preventDefault();
}

defineExpose({
  focus: (): void => scroller.value?.focus(),
  rowId: (index: number): string => `${id}-${index}`,
});
</script>

<template>
  <div
    ref="scroller"
    class="ui-list"
    :role
    :aria-label="label"
    tabindex="0"
    :aria-activedescendant="active in items ? `${id}-${active}` : undefined"
    @keydown="onKeydown"
  >
    <div class="rows" role="presentation" :style="{ height: `${items.length * rowHeight}px` }">
      <div
        v-for="index in indices"
        :id="`${id}-${index}`"
        :key="index"
        class="ui-row row"
        :class="{ active: index === active }"
        :role="role === 'tree' ? 'treeitem' : 'option'"
        :aria-selected="index === active"
        :style="{ top: `${index * rowHeight}px`, height: `${rowHeight}px` }"
        v-bind="rowProps?.(items[index], index)"
      >
        <slot :item="items[index]" :index />
      </div>
    </div>
  </div>
</template>

<style scoped>
.ui-list {
  height: 100%;
  outline: none;
  overflow: hidden auto;
}
.rows {
  position: relative;
}
.row {
  position: absolute;
}
.ui-list:focus-visible .active {
  box-shadow: inset 0 0 0 1px var(--accent);
}
.ui-list:focus-visible:not([aria-activedescendant]) {
  outline: 1px solid var(--accent);
}
</style>
