<script setup lang="ts">
// Controls for members of `kiln.builder`. Each change and the rebuild that it calls for are one undo step.
import { computed } from 'vue';
import { BUILDER } from '../../../core/build/state';
import type { Field, Fields } from '../../../core/components';
import { getPath } from '../../../core/json/value';
import type { Entity } from '../../../core/world';
import { request } from '../../shell/app';
import { editedMember, FieldGroup, provideDocumentHost } from '../../shell/fields';

const {
  targets,
  fields,
  path = [],
} = defineProps<{ targets: readonly Entity[]; fields: Fields; path?: readonly string[] }>();

const field = computed((): Field => ({ kind: 'object', fields }));
const objectOf = (entity: Entity) => getPath(entity.components, [BUILDER, ...path]);
const values = computed(() => targets.map(objectOf));

provideDocumentHost({
  entities: () => targets,
  addressOf: (at) => ({ kind: 'component', key: BUILDER, path: at }),
  async send({ document, entities, path: at, change }) {
    const inside = at.slice(path.length);
    const name = String(inside[0]);
    const [first, ...others] = entities.map((entity) => ({
      target: entity.id!,
      value: editedMember(field.value, objectOf(entity), inside, change),
    }));
    await request('builders.configure', { document, path: [...path, name], ...first, others });
  },
});
</script>

<template>
  <FieldGroup :field :values :path :only="path.length === 0 ? Object.keys(fields) : undefined" />
</template>
