<script setup lang="ts">
import { ref, shallowRef } from 'vue';
import { toProblem } from '../../../../core/base/problem';
import { f } from '../../../../core/components';
import { objectAt, type JsonObject } from '../../../../core/json/value';
import { UiButton, UiDialog } from '../../../kit';
import { request } from '../../../shell/app';
import { useComponents } from '../../../shell/fields';
import DraftFields from './DraftFields.vue';

const emit = defineEmits<{ close: [] }>();

const value = f.object({ name: f.text({ required: true }), icon: f.asset('texture') });
const FIELDS = { enums: f.map(f.list(value, { initial: [{ name: 'first' }] })) };
const draft = shallowRef<JsonObject>({ enums: useComponents().enums });
const error = ref<string>();

async function save(): Promise<void> {
  await request('components.declareEnums', { enums: objectAt(draft.value.enums) }).then(
    () => emit('close'),
    (cause: unknown) => (error.value = toProblem(cause).message),
  );
}
</script>

<template>
  <UiDialog
    title="Project Enums"
    description="Lists of values, such as items or teams, that the fields of any component can share. Entities keep a value that you rename or remove, and Problems lists them."
    :width="520"
    @close="emit('close')"
    @submit="save"
  >
    <div class="enums"><DraftFields :fields="FIELDS" :value="draft" @change="draft = $event" /></div>
    <p v-if="error" class="ui-error" role="alert">{{ error }}</p>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Save</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.enums {
  height: min(360px, 50vh);
  overflow-y: auto;
}
</style>
