<script setup lang="ts">
import { ref } from 'vue';
import { UiButton, UiCheckbox, UiDialog } from '../../kit';

defineProps<{ path: string }>();
const emit = defineEmits<{ close: [choice?: { web: boolean }] }>();
const web = ref(true);
</script>

<template>
  <UiDialog
    title="Export"
    :description="`Writes ${path} as it stands, with every prefab, image and script that it uses, and nothing else.`"
    @close="emit('close')"
    @submit="emit('close', { web })"
  >
    <UiCheckbox v-model="web" label="Add a web page that plays it" />
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton variant="primary" type="submit">Choose Folder…</UiButton>
    </template>
  </UiDialog>
</template>
