<script setup lang="ts">
import { Ellipsis } from 'lucide-vue-next';
import { computed, ref } from 'vue';
import { componentType, formatPath, withRequired, type PayloadAction } from '../../../core/components';
import { getKey, isJsonArray, isJsonObject, type Json } from '../../../core/json/value';
import type { Entity } from '../../../core/world';
import { attempt, contributions, useDocument, type ComponentEditor } from '../../shell/app';
import { ComponentFields, componentIcon, FieldDecorations, useComponents } from '../../shell/fields';
import { UiButton, UiDropdownMenu, UiIconButton, UiSection, type MenuEntry } from '../../kit';
import { editDeclarations } from './declarations/open';
import { copiedComponent, foldedTypes } from './state';

const { entities, componentKey } = defineProps<{
  entities: readonly Entity[];
  componentKey: string;
  subject: number;
}>();

/** Longer lists are left to the Problems panel, which does not check them at every brush stroke. */
const CHECKED_UP_TO = 20_000;

const components = useComponents();
const { id: document } = useDocument();
const type = componentType(componentKey);
const on = () => ({ document, entities: entities.map(({ id }) => id!), component: componentKey });
const editors = contributions('componentEditors').filter((editor) => editor.type === type);
const editorsAt = (placement: ComponentEditor['placement']): ComponentEditor[] =>
  editors.filter((editor) => editor.placement === placement);
const raw = ref(false);

const definition = computed(() => components.registry.get(componentKey));
const title = computed(() =>
  definition.value
    ? definition.value.label + componentKey.slice(type.length).replace('#', ' #')
    : componentKey,
);
const payload = computed(() => getKey(entities[0].components, componentKey) ?? null);
const issues = computed(() => {
  const isHuge = (member: Json): boolean => isJsonArray(member) && member.length > CHECKED_UP_TO;
  if (isJsonObject(payload.value) && Object.values(payload.value).some(isHuge)) return [];
  return components.registry.validate(componentKey, payload.value).slice(0, 3);
});

/** The payload with its missing fields filled in and its numbers respelt, if that is all it needs. */
const repaired = computed(() => {
  if (!definition.value || issues.value.length === 0 || entities.length > 1) return undefined;
  const candidate = definition.value.spell(withRequired(definition.value.schema, payload.value));
  return definition.value.validate(candidate).length === 0 ? candidate : undefined;
});

const applied = (action: PayloadAction): Json | undefined =>
  isJsonObject(payload.value) ? action.apply(payload.value) : undefined;
const actions = computed(() =>
  entities.length === 1
    ? (definition.value?.actions ?? []).filter((action) => applied(action) !== undefined)
    : [],
);
const replace = (next: Json, label: string): unknown =>
  attempt('edit.setComponent', { ...on(), payload: next, label });

function copyValues(): void {
  copiedComponent.value = { type, payload: payload.value };
}

const menu = (): MenuEntry[] => [
  { label: 'Copy Values', disabled: entities.length > 1, run: copyValues },
  {
    label: 'Paste Values',
    disabled: copiedComponent.value?.type !== type,
    run: () => replace(copiedComponent.value!.payload, `Paste ${title.value}`),
  },
  { label: 'Reset', run: () => replace(components.registry.create(type), `Reset ${title.value}`) },
  '-',
  {
    label: 'Add Another',
    run: () => attempt('edit.addComponent', { ...on(), component: type, another: true }),
  },
  definition.value && { label: 'Show Raw Data', checked: raw.value, run: () => (raw.value = !raw.value) },
  !/^(sindri|kiln)\./.test(type) && {
    label: definition.value ? 'Edit Definition…' : 'Declare Its Fields…',
    run: () => editDeclarations(type, payload.value),
  },
  '-',
  { label: 'Remove Component', danger: true, run: () => attempt('edit.removeComponent', on()) },
];
</script>

<template>
  <UiSection
    :title
    :icon="componentIcon(type)"
    :open="!foldedTypes.has(type)"
    @update:open="$event ? foldedTypes.delete(type) : foldedTypes.add(type)"
  >
    <template #actions>
      <FieldDecorations :entities :address="{ kind: 'component', key: componentKey, path: [] }" />
      <UiDropdownMenu :items="menu" align="end">
        <UiIconButton
          :icon="Ellipsis"
          :label="`Options of ${title}`"
          :data-tooltip="definition ? `${type}: ${definition.doc}` : 'Options'"
        />
      </UiDropdownMenu>
    </template>
    <p v-if="type.startsWith('sindri.') && (!definition || definition.ignored)" class="ui-muted">
      Kiln keeps this for the Sindri engine, but neither draws nor plays it.
    </p>
    <p v-for="(issue, index) in issues" :key="index" class="ui-error">
      {{ formatPath(issue.path) || 'The component' }} {{ issue.message }}.
    </p>
    <UiButton v-if="repaired" @click="replace(repaired, `Repair ${title}`)">Repair</UiButton>
    <ComponentFields v-if="raw" :entities :component-key raw />
    <template v-else>
      <component
        :is="editor.component"
        v-for="(editor, index) in [...editorsAt('before'), ...editorsAt('replace')]"
        :key="`${index}:${subject}`"
        :entities
        :component-key
      />
      <ComponentFields v-if="editorsAt('replace').length === 0" :entities :component-key />
      <UiButton
        v-for="action in actions"
        :key="action.label"
        @click="replace(applied(action)!, action.label)"
        >{{ action.label }}</UiButton
      >
      <component
        :is="editor.component"
        v-for="(editor, index) in editorsAt('after')"
        :key="`${index}:${subject}`"
        :entities
        :component-key
      />
    </template>
  </UiSection>
</template>
