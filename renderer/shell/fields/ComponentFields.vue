<script setup lang="ts">
// The controls for a component of some entities, or for an object inside it.
import { computed, provide } from 'vue';
import {
  fieldAt,
  formOf,
  FREE_JSON,
  kilnScript,
  labelOf,
  type Field,
  type Fields,
} from '../../../core/components';
import { getKey, getPath, isJsonObject, type Json, type JsonPath } from '../../../core/json/value';
import type { Entity } from '../../../core/world';
import { request } from '../app';
import { stableList } from '../../kit';
import { editedMember } from './edited-member';
import FieldGroup from './FieldGroup.vue';
import FieldRow from './FieldRow.vue';

import { REACHES_ROOMS } from './other-room';
import { provideDocumentHost } from './provide-host';
import { useComponents } from './registry';

const {
  entities,
  componentKey,
  path = [],
  fields,
  raw,
} = defineProps<{
  entities: readonly Entity[];
  componentKey: string;
  path?: JsonPath;
  /** Describes the object at `path` where the definition leaves it free, as with a builder's params. */
  fields?: Fields;
  /** Shows only these members. */
  only?: readonly string[];
  /** Shows the JSON as it is, whatever the definition says. */
  raw?: boolean;
}>();

const components = useComponents();
provide(REACHES_ROOMS, () => {
  const definition = components.registry.get(componentKey);
  return definition?.category === 'Project' || definition?.type === kilnScript.type;
});
const schema = computed(() => components.registry.schemaOf(componentKey));
const payloadOf = (entity: Entity): Json | undefined => getKey(entity.components, componentKey);
// The controls show one value or "Mixed", so a payload that thousands share counts once.
const payloads = stableList(() => [...new Set(entities.map(payloadOf))]);
const values = stableList(() => payloads.value.map((payload) => getPath(payload, path)));
const field = computed((): Field => {
  if (fields) return { kind: 'object', fields };
  return raw ? FREE_JSON : formOf(fieldAt(schema.value, payloads.value[0], path).field, values.value[0]);
});
const isGroup = computed(
  () => ['object', 'union'].includes(field.value.kind) && (!!fields || isJsonObject(values.value[0] ?? {})),
);

provideDocumentHost({
  entities: () => entities,
  addressOf: (at) => (at.length > 0 ? { kind: 'component', key: componentKey, path: at } : undefined),
  async send({ document, entities: targets, path: at, change }) {
    const on = { document, component: componentKey, entities: targets.map(({ id }) => id!) };
    if (fields) {
      const members = targets.map((entity) => ({
        value: editedMember(field.value, getPath(payloadOf(entity), path), at.slice(path.length), change),
      }));
      return request('edit.setField', { ...on, path: at.slice(0, path.length + 1), values: members });
    }
    if (typeof change !== 'function') return request('edit.setField', { ...on, path: at, value: change });
    const changed = targets.map((entity) => ({
      value: change(fieldAt(schema.value, payloadOf(entity), at).value),
    }));
    return request('edit.setField', { ...on, path: at, values: changed });
  },
});
</script>

<template>
  <FieldGroup
    v-if="isGroup"
    :field
    :values
    :path
    :only="only ?? (fields && path.length === 0 ? Object.keys(fields) : undefined)"
  />
  <FieldRow
    v-else-if="path.length > 0"
    :field
    :label="labelOf(String(path.at(-1)))"
    :name="labelOf(String(path.at(-1)))"
    :path
    :values
  />
  <FieldRow v-else :field="FREE_JSON" label="Data" :name="componentKey" :path :values :menu="[]" />
</template>
