<script setup lang="ts">
import { ArrowUp, ChevronDown, ChevronRight, X } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import type { JsonObject } from '../../../../core/json/value';
import { useComponents } from '../../../shell/fields';
import { UiIconButton, UiSelect, UiTextInput } from '../../../kit';
import DraftFields from './DraftFields.vue';
import { FIELD_TYPES, settingsOf, typeNameOf, type DraftField } from './draft';

const { field, position } = defineProps<{ field: DraftField; position: number }>();
const emit = defineEmits<{ change: [field: DraftField]; raise: []; remove: [] }>();

const components = useComponents();
const open = ref(field.name === '');
const title = computed(() => `field ${position + 1}`);
const settings = computed(() => settingsOf(field.declaration, components.enums));

function declare(declaration: JsonObject): void {
  emit('change', { ...field, declaration });
}

function retype(name: string): void {
  const { doc } = field.declaration;
  const [first = ''] = Object.keys(components.enums);
  declare({
    ...FIELD_TYPES.get(name),
    ...(name === 'Enum' && { enum: first }),
    ...(doc !== undefined && { doc }),
  });
  open.value = true;
}
</script>

<template>
  <div class="declared" role="group" :aria-label="`Field ${position + 1}`">
    <div class="line">
      <UiIconButton
        :icon="open ? ChevronDown : ChevronRight"
        :label="`Settings of ${title}`"
        :aria-expanded="open"
        small
        @click="open = !open"
      />
      <UiTextInput
        :model-value="field.name"
        :label="`Name of ${title}`"
        placeholder="name"
        @update:model-value="emit('change', { ...field, name: $event })"
      />
      <UiSelect
        :model-value="typeNameOf(field.declaration)"
        :label="`Type of ${title}`"
        :options="[...FIELD_TYPES.keys()]"
        placeholder="As in the file"
        @update:model-value="retype"
      />
      <UiIconButton
        :icon="ArrowUp"
        :label="`Move ${title} up`"
        :disabled="position === 0"
        small
        @click="emit('raise')"
      />
      <UiIconButton :icon="X" :label="`Remove ${title}`" small @click="emit('remove')" />
    </div>
    <DraftFields
      v-if="open"
      class="settings"
      :fields="settings"
      :value="field.declaration"
      @change="declare"
    />
  </div>
</template>

<style scoped>
.declared {
  display: grid;
  gap: var(--space-1);
  padding: var(--space-1);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.line {
  display: flex;
  align-items: center;
  gap: var(--space-1);
}
.settings {
  padding: 0 48px var(--space-1) var(--space-5);
}
</style>
