<script setup lang="ts">
// The dot beside an overridden field. It shows the prefab's value, and reverts or applies that one field, for every
// selected entity that overrides it.
import { computed } from 'vue';
import { isFieldWithin, type FieldPath } from '../../../core/fields';
import type { Entity } from '../../../core/world';
import { useComponents } from '../../shell/fields';
import { countOf, UiDropdownMenu, type MenuEntry } from '../../kit';
import { applyItems, revertItem } from './commands';
import { fieldLabel } from './labels';
import { usePrefabs } from './store';

const props = defineProps<{ entities: readonly Entity[]; address: FieldPath }>();
const prefabs = usePrefabs();
const components = useComponents();

const overriding = computed(() =>
  props.entities.flatMap(({ id, link }) => {
    const own =
      link && prefabs.overridesByEntity.get(id)?.filter(({ field }) => isFieldWithin(field, props.address));
    return link && own?.length ? [{ link, own }] : [];
  }),
);
const rows = computed(() => overriding.value.flatMap(({ own }) => own));
const isPartial = computed(() => overriding.value.length < props.entities.length);

const values = computed(() => {
  const [{ prefabValue }] = rows.value;
  const isOneField = overriding.value.every(
    ({ own }) => own.length === 1 && isFieldWithin(props.address, own[0].field),
  );
  if (!isOneField || rows.value.some((row) => row.prefabValue !== prefabValue))
    return countOf(rows.value.length, 'override');
  return prefabValue === undefined ? 'Not in the prefab' : `Prefab: ${prefabValue}`;
});
const summary = computed(() =>
  props.entities.length === 1
    ? values.value
    : `${values.value} · in ${overriding.value.length} of ${props.entities.length} selected`,
);

function menu(): MenuEntry[] {
  const scopes = overriding.value.map(({ link: { instance, key } }) => ({
    instance,
    key,
    field: props.address,
  }));
  return [
    { label: summary.value, disabled: true },
    '-',
    revertItem(scopes),
    ...applyItems(scopes, rows.value),
  ];
}
</script>

<template>
  <UiDropdownMenu v-if="rows.length > 0" :items="menu">
    <button
      type="button"
      class="override-mark"
      :class="{ placement: rows.every((row) => row.placement), partial: isPartial }"
      :aria-label="`Overridden: ${fieldLabel(address, components.registry)}`"
      :data-tooltip="`Overridden. ${summary}`"
    />
  </UiDropdownMenu>
</template>

<style scoped>
.override-mark {
  display: grid;
  flex: none;
  place-items: center;
  width: var(--space-4);
  height: var(--space-4);
  /* The click target overhangs, so that a narrow label keeps its room. */
  margin-inline: -2px calc(-1 * var(--space-1));
  border-radius: 50%;
  cursor: pointer;
}
.override-mark::before {
  content: '';
  width: 7px;
  height: 7px;
  border: 1.5px solid var(--prefab);
  border-radius: 50%;
  background: var(--prefab);
}
.override-mark.partial::before {
  background: linear-gradient(90deg, var(--prefab) 50%, transparent 50%);
}
.override-mark.placement::before {
  background: none;
}
.override-mark:hover,
.override-mark[data-state='open'] {
  background: var(--bg-active);
}
</style>
