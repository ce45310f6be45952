<script setup lang="ts">
import { List, Plus } from 'lucide-vue-next';
import { computed, ref, shallowRef } from 'vue';
import { toProblem } from '../../../../core/base/problem';
import { COMPONENTS_FILE, f } from '../../../../core/components';
import { stringifyJson } from '../../../../core/json/stringify';
import { getKey, isJsonObject, withKey, type Json, type JsonObject } from '../../../../core/json/value';
import type { RewriteReport } from '../../../../core/protocol/features/assets';
import { request } from '../../../shell/app';
import { showRewriteReport } from '../../../shell/assets/uses';
import { ICON_NAMES, useComponents } from '../../../shell/fields';
import { confirmDialog, openDialog, UiButton, UiDialog, UiField, UiTextInput } from '../../../kit';
import DeclaredField from './DeclaredField.vue';
import DraftFields from './DraftFields.vue';
import EnumsDialog from './EnumsDialog.vue';
import { draftField, guessFields, type DraftField } from './draft';

const props = defineProps<{ type?: string; sample?: Json }>();
const emit = defineEmits<{ close: [type?: string] }>();

const components = useComponents();
const types = computed(() => Object.keys(components.declarations));

/** Undefined for a component that is not in the file yet. */
const original = shallowRef<JsonObject>();
/** The type as the file has it. */
const was = ref<string>();
const name = ref('');
const doc = ref('');
const look = shallowRef<JsonObject>({});
const LOOK = {
  label: f.text({ label: 'Label', doc: 'Its heading in the Inspector, and its badge in the viewport.' }),
  icon: f.optional(f.choice(ICON_NAMES, { open: true, initial: 'flag' })),
  color: f.optional(f.color({ label: 'Colour', initial: [1, 0.78, 0.3, 1] })),
};
const fields = shallowRef<readonly DraftField[]>([]);
const error = ref<string>();
let untouched = '';

function declaration(): JsonObject {
  const members = Object.fromEntries(fields.value.map((field) => [field.name.trim(), field.declaration]));
  const { fields: _, ...rest } = withKey(look.value, 'doc', doc.value || undefined);
  return { ...rest, fields: members };
}

const snapshot = (): string => stringifyJson([name.value, declaration()]);

function load(type: string, sample?: Json): void {
  const found = getKey(components.declarations, type);
  original.value = found === undefined || isJsonObject(found) ? found : {};
  const { doc: text, fields: declared } = original.value ?? {};
  name.value = type;
  look.value = original.value ?? {};
  was.value = original.value && type;
  doc.value = typeof text === 'string' ? text : '';
  fields.value = original.value
    ? Object.entries(isJsonObject(declared) ? declared : {}).map(([key, field]) => ({
        ...draftField(key, field),
        was: key,
      }))
    : guessFields(sample);
  error.value = undefined;
  untouched = snapshot();
}

load(props.type ?? types.value[0] ?? '', props.sample);

const renames = computed(() =>
  fields.value.flatMap((field): [string, string][] =>
    field.was === undefined || field.was === field.name.trim() ? [] : [[field.was, field.name.trim()]],
  ),
);
const isRenaming = computed(
  () => renames.value.length > 0 || (was.value ?? name.value.trim()) !== name.value.trim(),
);

function showRenameReport(report: RewriteReport): void {
  const description = 'This code names the component, and may still use an old name.';
  showRewriteReport(report, 'Check this code', description);
}

function fault(): string | undefined {
  const names = fields.value.map((field) => field.name.trim());
  if (name.value.trim() === '') return 'The component needs a type name, such as game.enemy.';
  if (name.value.trim() !== was.value && types.value.includes(name.value.trim()))
    return 'There is a component of that name already.';
  if (names.includes('')) return 'Every field needs a name.';
  return new Set(names).size < names.length ? 'Two fields have the same name.' : undefined;
}

async function write(next: Json | undefined): Promise<boolean> {
  error.value = next === undefined ? undefined : fault();
  if (error.value !== undefined) return false;
  const args =
    next === undefined
      ? { type: was.value! }
      : { type: name.value.trim(), declaration: next, was: was.value, renames: renames.value };
  await request('components.declare', args).then(
    showRenameReport,
    (cause: unknown) => (error.value = toProblem(cause).message),
  );
  return error.value === undefined;
}

/** Leaving a component saves it. */
async function show(type: string): Promise<void> {
  if (snapshot() === untouched || (await write(declaration()))) load(type);
}

async function save(): Promise<void> {
  if (await write(declaration())) emit('close', name.value.trim());
}

async function remove(): Promise<void> {
  const message = 'Entities keep their data, which the inspector then shows as a plain tree.';
  const sure = await confirmDialog({
    title: `Delete the definition of ${was.value}?`,
    message,
    confirmLabel: 'Delete',
    danger: true,
  });
  if (sure && (await write(undefined))) load(types.value[0] ?? '');
}
</script>

<template>
  <UiDialog
    title="Project Components"
    :description="`Your game's own components, kept in ${COMPONENTS_FILE}.`"
    :width="700"
    @close="emit('close')"
    @submit="save"
  >
    <div class="columns">
      <nav aria-label="Declared components">
        <button
          v-for="declared in types"
          :key="declared"
          type="button"
          class="ui-row"
          :aria-current="declared === was"
          @click="show(declared)"
        >
          <span class="ui-truncate">{{ declared }}</span>
        </button>
        <button type="button" class="ui-row ui-muted" :aria-current="!original" @click="show('')">
          <Plus :size="13" aria-hidden="true" /> New component
        </button>
      </nav>
      <div class="editor">
        <UiField label="Type"
          ><UiTextInput v-model="name" label="Type name" placeholder="game.enemy"
        /></UiField>
        <UiField label="Description"><UiTextInput v-model="doc" label="Component description" /></UiField>
        <DraftFields :fields="LOOK" :value="look" @change="look = $event" />
        <DeclaredField
          v-for="(field, index) in fields"
          :key="field.key"
          :field
          :position="index"
          @change="fields = fields.map((other) => (other.key === field.key ? $event : other))"
          @raise="fields = fields.with(index, fields[index - 1]).with(index - 1, field)"
          @remove="fields = fields.toSpliced(index, 1)"
        />
        <UiButton :icon="Plus" @click="fields = [...fields, draftField('', { kind: 'number' })]"
          >Add Field</UiButton
        >
      </div>
    </div>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
    <p v-else-if="isRenaming" class="ui-muted" role="status">
      Saving carries the values over to the new name in every scene and prefab. Rename fields in your scripts
      yourself.
    </p>
    <template #footer>
      <UiButton v-if="original" variant="ghost" @click="remove">Delete…</UiButton>
      <UiButton variant="ghost" :icon="List" @click="openDialog(EnumsDialog)">Enums…</UiButton>
      <span class="ui-spacer" />
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Save</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.columns {
  display: grid;
  grid-template-columns: 160px minmax(0, 1fr);
  gap: var(--space-4);
  height: min(520px, 62vh);
}
nav,
.editor {
  overflow-y: auto;
}
nav {
  padding-right: var(--space-2);
  border-right: 1px solid var(--border);
}
nav .ui-row {
  border-radius: var(--radius);
}
nav [aria-current='true'] {
  background: var(--bg-selected);
  color: var(--text);
}
.editor {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-2);
}
</style>
