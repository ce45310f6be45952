<script setup lang="ts">
// Thirty-two collision layers, by the names that the scene's physics world gives them.
import { ChevronsUpDown } from 'lucide-vue-next';
import { computed } from 'vue';
import { physicsWorld } from '../../../core/components';
import { numberOf, type Json } from '../../../core/json/value';
import { useGivenDocument } from '../app';
import { UiDropdownMenu, type MenuEntry } from '../../kit';
import type { FieldEdit } from './field-edit';
import { isMixed, MIXED, type Values } from './values';

const { values, edit } = defineProps<{ name: string; values: Values; edit: FieldEdit }>();
const world = useGivenDocument().value?.world;

const ALL = 0xffffffff;
const BITS = Array.from({ length: 32 }, (_, bit) => bit);
const has = (mask: Json | undefined, bit: number): boolean => (((numberOf(mask) ?? 0) >>> bit) & 1) === 1;

// Finding them walks the scene, so it is done only when they are needed, and not after each edit.
const names = computed(() => {
  const settings = world?.entities().find(({ components }) => physicsWorld.type in components);
  return (settings && physicsWorld.of(settings.components)?.layers) ?? [];
});
const nameOf = (bit: number): string => names.value[bit] || `Layer ${bit + 1}`;

const summary = computed(() => {
  if (isMixed(values)) return MIXED;
  const on = BITS.filter((bit) => has(values[0], bit));
  if (on.length === 32) return 'All';
  if (on.length > 16)
    return `All but ${BITS.filter((bit) => !on.includes(bit))
      .map(nameOf)
      .join(', ')}`;
  return on.map(nameOf).join(', ') || 'None';
});

function menu(): MenuEntry[] {
  const toggles = BITS.map((bit) => {
    const checked = values.every((mask) => has(mask, bit));
    const toggled = (mask: number): number => (checked ? mask & ~(1 << bit) : mask | (1 << bit)) >>> 0;
    return { label: nameOf(bit), checked, run: () => edit.set((mask) => toggled(numberOf(mask) ?? 0)) };
  });
  const shown = Math.max(8, names.value.length);
  return [
    { label: 'All', run: () => edit.set(ALL) },
    { label: 'None', run: () => edit.set(0) },
    '-',
    ...toggles.slice(0, shown),
    shown < 32 && { label: 'More', children: toggles.slice(shown) },
  ];
}
</script>

<template>
  <UiDropdownMenu :items="menu" align="end">
    <button type="button" class="ui-input mask" :aria-label="name" :aria-description="summary">
      <span class="ui-truncate">{{ summary }}</span>
      <ChevronsUpDown :size="12" class="ui-muted" aria-hidden="true" />
    </button>
  </UiDropdownMenu>
</template>

<style scoped>
.mask {
  display: flex;
  align-items: center;
  justify-content: space-between;
}
</style>
