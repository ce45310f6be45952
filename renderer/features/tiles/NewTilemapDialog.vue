<script setup lang="ts">
import { useTemplateRef } from 'vue';
import { tilemap } from '../../../core/components';
import { pixelsPerUnit } from '../../../core/edit';
import { newGridArea } from '../../../core/rooms';
import { request, showError, useDocuments, useSelection, useViewport } from '../../shell/app';
import SheetChoice from '../../shell/assets/SheetChoice.vue';
import { UiButton, UiDialog } from '../../kit';

const { initial = undefined } = defineProps<{ initial?: string }>();
const emit = defineEmits<{ close: [created?: boolean] }>();

const [documents, viewport] = [useDocuments(), useViewport()];
const choice = useTemplateRef('choice');

async function create(): Promise<void> {
  const chosen = await choice.value!.prepare();
  if (!chosen) return;
  const size = chosen.pixels.map((pixels) => pixels / pixelsPerUnit(documents.world!.header.metadata));
  const { columns, rows, position } = newGridArea(documents.world!, viewport.centre, [size[0], size[1]]);
  const document = documents.activeId!;
  const payload = {
    texture: chosen.texture,
    columns,
    rows,
    tile_size: size,
    palette: [],
    tiles: new Array<null>(columns * rows).fill(null),
  };
  const id = await request('edit.add', {
    document,
    name: 'Tilemap',
    position,
    components: { [tilemap.type]: payload },
  });
  useSelection().select([id]);
  emit('close', true);
}
</script>

<template>
  <UiDialog
    title="New Tilemap"
    description="The map grows by itself when you paint past its edge."
    @close="emit('close')"
    @submit="create().catch(showError)"
  >
    <SheetChoice ref="choice" :initial />
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="choice?.fault !== undefined">Create</UiButton>
    </template>
  </UiDialog>
</template>
