<script setup lang="ts">
// Whatever other features have to say about one place in the inspector.
import type { FieldPath } from '../../../core/fields';
import type { Entity } from '../../../core/world';
import { contributions } from '../app';

defineProps<{ entities: readonly Entity[]; address: FieldPath }>();
const decorators = contributions('fieldDecorators');
</script>

<template>
  <component
    :is="decorator.component"
    v-for="(decorator, index) in decorators"
    :key="index"
    :entities
    :address
  />
</template>
