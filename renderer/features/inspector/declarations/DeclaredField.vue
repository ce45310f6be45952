<script setup lang="ts">
import { ArrowUp, ChevronDown, ChevronRight, X } from 'lucide-vue-next';
import { computed, provide, ref } from 'vue';
import { fieldAt, withFieldValue, type ObjectField } from '../../../../core/components';
import type { JsonObject } from '../../../../core/json/value';
import { applyChange, FIELD_HOST, FieldGroup } from '../../../shell/fields';
import { UiIconButton, UiSelect, UiTextInput } from '../../../kit';
import { FIELD_TYPES, settingsOf, typeNameOf, type DraftField } from './draft';

const { field, position } = defineProps<{ field: DraftField; position: number }>();
const emit = defineEmits<{ change: [field: DraftField]; raise: []; remove: [] }>();

const open = ref(field.name === '');
const title = computed(() => `field ${position + 1}`);
const settings = computed((): ObjectField => ({ kind: 'object', fields: settingsOf(field.declaration) }));
let dragStart: JsonObject | undefined;

function declare(declaration: JsonObject): void {
  emit('change', { ...field, declaration });
}

function retype(name: string): void {
  const { doc } = field.declaration;
  declare({ ...FIELD_TYPES.get(name), ...(doc !== undefined && { doc }) });
  open.value = true;
}

provide(FIELD_HOST, {
  entities: () => [],
  async write(path, change, dragging) {
    const from = dragging ? (dragStart ??= field.declaration) : field.declaration;
    const value = applyChange(change, fieldAt(settings.value, from, path).value);
    declare(withFieldValue(settings.value, from, path, value) as JsonObject);
  },
  endDrag(cancelled) {
    if (cancelled && dragStart) declare(dragStart);
    dragStart = undefined;
  },
});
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
    <FieldGroup
      v-if="open"
      class="settings"
      :field="settings"
      :values="[field.declaration]"
      :only="Object.keys(settings.fields)"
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
