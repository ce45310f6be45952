<script setup lang="ts">
import { computed } from 'vue';
import { labelOf, type ChoiceField } from '../../../core/components';
import { getKey } from '../../../core/json/value';
import { UiSelect } from '../../kit';
import { useProject } from '../app';
import AssetThumbnail from '../assets/AssetThumbnail.vue';
import { framesOf } from '../assets/side-files';
import { iconNamed } from './icons';
import { searchIn } from './picker';
import PickerButton from './PickerButton.vue';
import type { FieldEdit } from './field-edit';
import { isMixed, MIXED, type Values } from './values';

const { field, values } = defineProps<{
  field: ChoiceField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();
const mixed = computed(() => isMixed(values));
const options = computed(() => field.options.map((value) => ({ value, label: labelOf(value) })));

/** The values of an enum, with their icons. */
const items = computed(() =>
  options.value.map((option) => {
    const icon = getKey(field.looks ?? {}, option.value)?.icon;
    return {
      ...option,
      icon: iconNamed(icon),
      image: icon ? useProject().index.resolveTexture(icon, '') : undefined,
    };
  }),
);
const source = searchIn(() => items.value);
const chosen = computed(() =>
  mixed.value ? undefined : items.value.find(({ value }) => value === values[0]),
);
</script>

<template>
  <PickerButton
    v-if="items.some(({ icon, image }) => icon ?? image)"
    :name
    :source
    :current="chosen?.value"
    @pick="edit.set($event)"
  >
    <button type="button" class="ui-input pictured" :aria-label="name" :aria-description="chosen?.label">
      <AssetThumbnail
        v-if="chosen?.image"
        :path="chosen.image.path"
        :rect="framesOf(chosen.image.path)?.get(chosen.image.frame ?? '')"
        :size="16"
      />
      <component :is="chosen.icon" v-else-if="chosen?.icon" :size="14" aria-hidden="true" />
      <span class="ui-truncate">{{ chosen?.label ?? (mixed ? MIXED : values[0]) }}</span>
    </button>
  </PickerButton>
  <UiSelect
    v-else
    :key="edit.error"
    :model-value="!mixed && typeof values[0] === 'string' ? values[0] : undefined"
    :label="name"
    :options
    :placeholder="mixed ? MIXED : undefined"
    @update:model-value="edit.set($event)"
  />
</template>

<style scoped>
.pictured {
  display: flex;
  flex: 1;
  align-items: center;
  gap: var(--space-2);
}
</style>
