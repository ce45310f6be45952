<script setup lang="ts">
import { computed, ref, shallowRef, watchEffect } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { tilemap } from '../../../core/components';
import { pixelsPerUnit } from '../../../core/edit';
import { fileKindOf } from '../../../core/project';
import { sheetFrames, sheetPathsOf, withPixelSizes, writeSheet, type Sheet } from '../../../core/sheet';
import { request, showError, useDocuments, useProject, useSelection, useViewport } from '../../shell/app';
import { loadImage, loadSheetOf } from '../../shell/assets/previews';
import { UiButton, UiDialog, UiField, UiNumberInput, UiSelect } from '../../kit';

const { initial = undefined } = defineProps<{ initial?: string }>();
const emit = defineEmits<{ close: [created?: boolean] }>();

const [COLUMNS, ROWS] = [24, 14];
const [documents, project, viewport] = [useDocuments(), useProject(), useViewport()];
const perUnit = pixelsPerUnit(documents.world!.header.metadata);
const images = [...project.index.paths].filter((path) => fileKindOf(path) === 'image').sort();
const path = ref(initial ?? images.find((other) => /tile/i.test(other)) ?? images.at(0));
const loaded = shallowRef<{ image: ImageBitmap; sheet?: Sheet } | string>('');
const [width, height] = [ref(perUnit), ref(perUnit)];

watchEffect(async () => {
  const chosen = path.value;
  loaded.value = chosen === undefined ? 'The project has no images yet. Drag one into Assets first.' : '';
  if (chosen === undefined) return;
  const result = await Promise.all([loadImage(chosen), loadSheetOf(chosen)]).then(
    ([image, sheet]) => ({ image, sheet }),
    (error: unknown) => toProblem(error).message,
  );
  if (chosen === path.value) loaded.value = result;
});

const fault = computed(() => {
  if (typeof loaded.value === 'string') return loaded.value;
  const { image, sheet } = loaded.value;
  if (sheet || (image.width % width.value === 0 && image.height % height.value === 0)) return undefined;
  return `The image is ${image.width} × ${image.height}, which these tiles do not divide. For margins and spacing, slice it in Assets first.`;
});

async function create(): Promise<void> {
  if (typeof loaded.value === 'string' || fault.value) return;
  const { image, sheet: saved } = loaded.value;
  const sheet =
    saved ??
    withPixelSizes({ grid: { columns: image.width / width.value, rows: image.height / height.value } }, [
      image.width,
      image.height,
    ]);
  if (!saved) await request('files.write', { path: sheetPathsOf(path.value!)[0], text: writeSheet(sheet) });
  const [rect = [0, 0, 1, 1]] = sheetFrames(sheet).values();
  const size = [Math.round(rect[2] * image.width) / perUnit, Math.round(rect[3] * image.height) / perUnit];
  const corner = (axis: number, cells: number): number =>
    (Math.round(viewport.centre[axis] / size[axis]) + cells) * size[axis];
  const { id: document, path: documentPath } = documents.active!;
  const payload = {
    texture: project.index.referenceTo(path.value!, documentPath),
    columns: COLUMNS,
    rows: ROWS,
    tile_size: size,
    palette: [],
    tiles: new Array<null>(COLUMNS * ROWS).fill(null),
  };
  const position = [corner(0, -COLUMNS / 2), corner(1, ROWS / 2)] as const;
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
    <UiField label="Image" :error="fault"
      ><UiSelect v-model="path" label="Image" :options="images"
    /></UiField>
    <UiField v-if="typeof loaded === 'object' && !loaded.sheet" label="Tile pixels">
      <UiNumberInput v-model="width" label="Tile width" :min="1" integer />
      <UiNumberInput v-model="height" label="Tile height" :min="1" integer />
    </UiField>
    <template #footer>
      <UiButton @click="emit('close')">Cancel</UiButton>
      <UiButton type="submit" variant="primary" :disabled="fault !== undefined">Create</UiButton>
    </template>
  </UiDialog>
</template>
