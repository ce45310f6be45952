<script setup lang="ts">
// Buttons would be most of a row's cost, so those that are off exist only under the pointer.
import { Eye, EyeOff, Lock, LockOpen } from 'lucide-vue-next';
import type { Entity } from '../../../core/world';
import { attempt, shortcutOf, type EditorDocument } from '../../shell/app';
import { UiIconButton } from '../../kit';
import { hasFlag, type Flag } from './entity-commands';

const { document, entity } = defineProps<{ document: EditorDocument; entity: Entity; hovered: boolean }>();

function toggle(flag: Flag): void {
  const { ids, idSet } = document.selection;
  const entities = idSet.has(entity.id!) ? ids : [entity.id!];
  void attempt('edit.setFlag', { document: document.id, entities, flag, value: !hasFlag(entity, flag) });
}
</script>

<template>
  <span class="flags" @pointerdown.stop @mousedown.prevent @dblclick.stop>
    <UiIconButton
      v-if="hovered || hasFlag(entity, 'locked')"
      :icon="hasFlag(entity, 'locked') ? Lock : LockOpen"
      :label="hasFlag(entity, 'locked') ? 'Unlock' : 'Lock'"
      :shortcut="shortcutOf('entity.locked')"
      tabindex="-1"
      small
      @click="toggle('locked')"
    />
    <UiIconButton
      v-if="hovered || hasFlag(entity, 'hidden')"
      :icon="hasFlag(entity, 'hidden') ? EyeOff : Eye"
      :label="hasFlag(entity, 'hidden') ? 'Show' : 'Hide'"
      :shortcut="shortcutOf('entity.hidden')"
      tabindex="-1"
      small
      @click="toggle('hidden')"
    />
  </span>
</template>

<style scoped>
.flags {
  display: flex;
  flex: none;
}
</style>
