<script setup lang="ts">
import { ArrowUp, Plus, X } from 'lucide-vue-next';
import { computed, markRaw, reactive, ref } from 'vue';
import { toProblem } from '../../../../core/base/problem';
import { f } from '../../../../core/components';
import { entriesOf, isJsonArray, objectAt, type JsonObject } from '../../../../core/json/value';
import { UiButton, UiDialog, UiIconButton, UiTextInput } from '../../../kit';
import { request } from '../../../shell/app';
import { showRewriteReport } from '../../../shell/assets/uses';
import { useComponents } from '../../../shell/fields';
import DraftFields from './DraftFields.vue';

interface Named {
  name: string;
  /** The name that the file has for it, which entities and fields use. */
  readonly was?: string;
}
type Value = Named & { look: JsonObject };
type Enum = Named & { values: Value[] };

const emit = defineEmits<{ close: [] }>();

const LOOK = { icon: f.asset('texture') };
const enums = reactive<object>(
  entriesOf(useComponents().enums).map(([name, values]) => ({
    name,
    was: name,
    values: (isJsonArray(values) ? values : []).map((value): Value => {
      const { name: own = '', ...look } = objectAt(value);
      return { name: String(own), was: String(own), look: markRaw(look) };
    }),
  })),
) as Enum[];
const error = ref<string>();

const isRenamed = ({ name, was }: Named): boolean => was !== undefined && was !== name.trim();
const renames = computed(() =>
  enums
    .filter((one) => isRenamed(one) || one.values.some(isRenamed))
    .map(({ name, was, values }) => ({
      name: was!,
      newName: name.trim(),
      values: values.filter(isRenamed).map((value): [string, string] => [value.was!, value.name.trim()]),
    })),
);

const newValue = (): Value => ({ name: '', look: markRaw({}) });

async function save(): Promise<void> {
  const names = enums.map(({ name }) => name.trim());
  if (names.includes('') || new Set(names).size < names.length)
    return void (error.value = 'Every enum needs a name of its own.');
  const declared = enums.map(({ values }, index) => [
    names[index],
    values.map(({ name, look }) => ({ name: name.trim(), ...look })),
  ]);
  await request('components.declareEnums', {
    enums: Object.fromEntries(declared),
    renames: renames.value,
  }).then(
    (report) => {
      emit('close');
      showRewriteReport(report, 'Check this code', 'This code spells out the old name of a value.');
    },
    (cause: unknown) => (error.value = toProblem(cause).message),
  );
}
</script>

<template>
  <UiDialog
    title="Project Enums"
    description="Lists of values, such as items or teams, that the fields of any component can share."
    :width="680"
    @close="emit('close')"
    @submit="save"
  >
    <div class="enums">
      <div v-for="(one, at) in enums" :key="at" class="enum" role="group" :aria-label="`Enum ${at + 1}`">
        <div class="line">
          <UiTextInput v-model="one.name" label="Name of the enum" placeholder="Item" />
          <UiButton :icon="Plus" variant="ghost" @click="one.values.push(newValue())">Add Value</UiButton>
          <UiIconButton :icon="X" label="Remove the enum" small @click="enums.splice(at, 1)" />
        </div>
        <div v-for="(value, index) in one.values" :key="index" class="line value">
          <UiTextInput v-model="value.name" :label="`Name of value ${index + 1}`" placeholder="value" />
          <DraftFields
            class="look"
            :fields="LOOK"
            :value="value.look"
            @change="value.look = markRaw($event)"
          />
          <UiIconButton
            :icon="ArrowUp"
            :label="`Move value ${index + 1} up`"
            :disabled="index === 0"
            small
            @click="one.values.splice(index - 1, 2, value, one.values[index - 1])"
          />
          <UiIconButton
            :icon="X"
            :label="`Remove value ${index + 1}`"
            small
            @click="one.values.splice(index, 1)"
          />
        </div>
      </div>
      <UiButton :icon="Plus" @click="enums.push({ name: '', values: [newValue()] })">Add Enum</UiButton>
    </div>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
    <p v-else-if="renames.length > 0" class="ui-muted" role="status">
      Saving carries the new names into every scene and prefab.
    </p>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Save</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.enums,
.enum {
  display: grid;
  grid-template-columns: minmax(0, 1fr);
  align-content: start;
  gap: var(--space-1);
}
.enums {
  gap: var(--space-2);
  height: min(360px, 50vh);
  overflow-y: auto;
}
.enum {
  padding: var(--space-1);
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
.line {
  display: flex;
  align-items: center;
  gap: var(--space-1);
}
.value {
  padding-left: var(--space-4);
}
.look {
  flex: 0 0 62%;
  padding-left: var(--space-2);
  min-width: 0;
}
</style>
