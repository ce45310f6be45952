<script setup lang="ts">
// Marks a field of a built entity that is pinned, or holds a hand edit that the next run will replace.
import { PencilLine, Pin } from 'lucide-vue-next';
import { computed } from 'vue';
import { showsAt } from '../../../core/build/notes';
import type { FieldPath } from '../../../core/fields';
import { getPath } from '../../../core/json/value';
import type { Entity } from '../../../core/world';
import { useDocument } from '../../shell/app';
import { originOf } from './commands';

const { entities, address } = defineProps<{ entities: readonly Entity[]; address: FieldPath }>();

const MARKS = {
  pinned: { icon: Pin, label: 'Pinned: it holds after every run of the builder' },
  edited: { icon: PencilLine, label: 'Edited by hand: it holds until the builder next runs' },
};

const { live } = useDocument();
const mark = computed(() => {
  const origin = entities.length === 1 ? originOf(entities[0], live) : undefined;
  if (!origin) return undefined;
  const { built, target } = origin;
  const inner = built.id === entities[0].id ? undefined : entities[0].link?.key;
  if (showsAt(built.editor.buildNote, address, inner)) return 'edited';
  return showsAt(getPath(target.editor, ['build', 'pins', String(built.editor.buildKey)]), address, inner)
    ? 'pinned'
    : undefined;
});
</script>

<template>
  <span
    v-if="mark"
    class="mark"
    :class="mark"
    role="img"
    :aria-label="MARKS[mark].label"
    :data-tooltip="MARKS[mark].label"
  >
    <component :is="MARKS[mark].icon" :size="11" />
  </span>
</template>

<style scoped>
.mark {
  display: inline-flex;
  flex: none;
  color: var(--built);
}
.edited {
  color: var(--warning);
}
</style>
