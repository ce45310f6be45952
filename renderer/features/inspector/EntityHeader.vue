<script setup lang="ts">
import { Eye, EyeOff, Lock, LockOpen } from 'lucide-vue-next';
import { computed } from 'vue';
import type { Entity } from '../../../core/world';
import { attempt, useDocument } from '../../shell/app';
import { FieldDecorations, TextBox } from '../../shell/fields';
import { countOf, UiCheckbox, UiIconButton } from '../../kit';

const { entities } = defineProps<{ entities: readonly Entity[] }>();
const { id: document, kind } = useDocument();
const on = () => ({ document, entities: entities.map(({ id }) => id!) });

const disabled = computed(() => entities.filter((entity) => entity.disabled).length);
const hidden = computed(() => entities.every(({ editor }) => editor.hidden === true));
const locked = computed(() => entities.every(({ editor }) => editor.locked === true));
const rename = (name: string): unknown => attempt('edit.rename', { ...on(), name: name || undefined });
const setFlag = (flag: 'hidden' | 'locked' | 'disabled', value: boolean): unknown =>
  attempt('edit.setFlag', { ...on(), flag, value });
</script>

<template>
  <div class="entity-header">
    <div class="line">
      <UiCheckbox
        v-if="kind !== 'worldmap'"
        :model-value="disabled === 0"
        :mixed="disabled > 0 && disabled < entities.length"
        label="Entity enabled"
        hide-label
        data-tooltip="A disabled entity and its descendants take no part in the game"
        @update:model-value="setFlag('disabled', !$event)"
      />
      <FieldDecorations :entities :address="{ kind: 'disabled' }" />
      <TextBox
        class="name"
        name="Name"
        :text="entities[0].name ?? ''"
        :mixed="entities.some(({ name }) => name !== entities[0].name)"
        placeholder="Unnamed"
        :submit="rename"
      />
      <FieldDecorations :entities :address="{ kind: 'name' }" />
      <UiIconButton
        :icon="hidden ? EyeOff : Eye"
        label="Hidden in the editor"
        :pressed="hidden"
        @click="setFlag('hidden', !hidden)"
      />
      <UiIconButton
        :icon="locked ? Lock : LockOpen"
        label="Locked in the viewport"
        :pressed="locked"
        @click="setFlag('locked', !locked)"
      />
    </div>
    <p class="identity ui-truncate">
      {{
        entities.length === 1
          ? `id: ${entities[0].id}`
          : `${countOf(entities.length, 'entity', 'entities')} selected`
      }}
    </p>
  </div>
</template>

<style scoped>
.entity-header {
  padding: var(--space-2) var(--space-2) var(--space-2) var(--space-3);
  border-bottom: 1px solid var(--border);
}
.line {
  display: flex;
  align-items: center;
  gap: var(--space-1);
}
.name {
  font-weight: 600;
}
.identity {
  margin-top: var(--space-1);
  color: var(--text-faint);
  font-size: var(--font-size-small);
  user-select: text;
}
</style>
