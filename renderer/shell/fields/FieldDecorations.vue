<script setup lang="ts">
// Whatever other features have to say about one place in the inspector.
import type { FieldPath } from '../../../core/fields';
import type { Entity } from '../../../core/world';
import { contributions, useDocument } from '../app';

defineProps<{ entities: readonly Entity[]; address: FieldPath }>();
const document = useDocument();
const decorators = contributions('fieldDecorators');
</script>

<template>
  <template v-for="(decorator, index) in decorators" :key="index">
    <component :is="decorator.component" v-if="decorator.applies(entities, document)" :entities :address />
  </template>
</template>
