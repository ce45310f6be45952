<script setup lang="ts">
import { Ellipsis, Move3d } from 'lucide-vue-next';
import { reactive, watch } from 'vue';
import { isJsonArray, type Json } from '../../../core/json/value';
import { IDENTITY, type Transform3D } from '../../../core/math';
import type { Entity } from '../../../core/world';
import { attempt, request, useDocument } from '../../shell/app';
import { FieldDecorations, FieldGroup, provideDocumentHost } from '../../shell/fields';
import { UiDropdownMenu, UiIconButton, UiSection, type MenuEntry } from '../../kit';
import { foldedTypes } from './state';
import { editTransform, representatives, showTransform, TRANSFORM_FIELDS } from './transform-fields';

const { entities, moving } = defineProps<{
  entities: readonly Entity[];
  /** The same entities with their current transforms. */
  moving: () => readonly Entity[];
}>();
const { id: document, world } = useDocument();

/** Changed in place, so that a drag wakes the boxes whose numbers change and not the rows round them. */
const values: Record<string, Json>[] = reactive([]);
watch(
  () => moving(),
  (now) => {
    const shown = representatives(now);
    shown.forEach(({ transform, parent }, index) => {
      const next = {
        ...showTransform(transform),
        parent: parent === undefined ? '' : (world.tryGet(parent)?.id ?? ''),
      };
      values[index] ??= {};
      const last = values[index];
      for (const [key, value] of Object.entries<Json>(next)) {
        const old = last[key];
        if (isJsonArray(old)) Object.assign(old, value);
        else last[key] = value;
      }
    });
    values.length = shown.length;
  },
  { immediate: true },
);

provideDocumentHost({
  entities: () => entities,
  addressOf: ([part]) =>
    part === 'position' || part === 'rotation' || part === 'scale' ? { kind: 'transform', part } : undefined,
  send({ entities: targets, path, change }) {
    if (path[0] === 'parent') {
      return request('edit.reparent', {
        document,
        entities: targets.map(({ id }) => id!),
        parent: (change as string) || undefined,
      });
    }
    const transforms = targets.map(({ id, transform }) => ({
      entity: id!,
      transform: editTransform(transform ?? IDENTITY, path, change),
    }));
    const label = {
      position: undefined,
      rotation: 'Rotate',
      scale: 'Scale',
      zLocked: change ? 'Lock Z' : 'Unlock Z',
    }[path[0]];
    return request('edit.setTransforms', { document, transforms, label });
  },
});

function replace(label: string, next: (entity: Entity) => Transform3D | null): unknown {
  const transforms = moving().map((entity) => ({ entity: entity.id!, transform: next(entity) }));
  return attempt('edit.setTransforms', { document, label, transforms });
}

function reset({ transform }: Entity): Transform3D {
  return { ...IDENTITY, position: [0, 0, transform?.zLocked ? transform.position[2] : 0] };
}

const menu = (): MenuEntry[] => [
  { label: 'Reset', run: () => replace('Reset transform', reset) },
  {
    label: 'Remove Transform',
    disabled: moving().every(({ transform }) => !transform),
    run: () => replace('Remove transform', () => null),
  },
];
</script>

<template>
  <UiSection
    title="Transform"
    :icon="Move3d"
    :open="!foldedTypes.has('')"
    @update:open="$event ? foldedTypes.delete('') : foldedTypes.add('')"
  >
    <template #actions>
      <FieldDecorations :entities :address="{ kind: 'transform' }" />
      <UiDropdownMenu :items="menu" align="end"
        ><UiIconButton :icon="Ellipsis" label="Options of Transform"
      /></UiDropdownMenu>
    </template>
    <FieldGroup class="transform" :field="TRANSFORM_FIELDS" :values />
  </UiSection>
</template>

<style scoped>
/* Three numbers need more of a narrow panel than one control does. */
.transform {
  --label-width: clamp(60px, 100cqw - 245px, min(34cqw, 160px));
}
</style>
