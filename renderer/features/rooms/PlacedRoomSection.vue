<script setup lang="ts">
// Under a room's place on the map: what only its scene knows, and the way there.
import { DoorOpen } from 'lucide-vue-next';
import { computed } from 'vue';
import { UiButton } from '../../kit';
import { runAction } from '../../shell/app';
import { sizeOf, useRooms } from './store';

defineProps<{ entities: unknown }>();
const store = useRooms();
const room = computed(() => (store.selected.length === 1 ? store.selected[0] : undefined));
</script>

<template>
  <div v-if="room" class="room">
    <p v-if="room.failure" class="fault">{{ room.failure.message }}</p>
    <p v-else class="ui-muted">{{ sizeOf(room) }} units. Set its bounds and fields inside it.</p>
    <UiButton v-if="room.path" :icon="DoorOpen" @click="runAction('rooms.open')">Edit Room</UiButton>
  </div>
</template>

<style scoped>
.room {
  display: grid;
  gap: var(--space-2);
  padding: var(--space-3) var(--space-3) 0;
}
.fault {
  color: var(--danger);
}
</style>
