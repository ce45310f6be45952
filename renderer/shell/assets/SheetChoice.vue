<script setup lang="ts">
// For dialogs that start something from an image of tiles. One that has no sheet yet is sliced on the way.
import { computed, ref, shallowRef, watchEffect } from 'vue';
import { toProblem } from '../../../core/base/problem';
import { pixelsPerUnit } from '../../../core/edit';
import type { Vec2 } from '../../../core/math';
import { fileKindOf } from '../../../core/project';
import { sheetFrames, sheetPathsOf, withPixelSizes, writeSheet, type Sheet } from '../../../core/sheet';
import { UiField, UiNumberInput, UiSelect } from '../../kit';
import { request, useDocuments, useProject } from '../app';
import { loadImage, loadSheetOf } from './previews';

const { initial = undefined } = defineProps<{ initial?: string }>();

const [documents, project] = [useDocuments(), useProject()];
const perUnit = pixelsPerUnit(documents.world!.header.metadata);
const images = project.authored.filter((path) => fileKindOf(path) === 'image');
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

/** The size of a tile's art. */
const pixels = computed((): Vec2 => {
  if (typeof loaded.value === 'string' || !loaded.value.sheet) return [width.value, height.value];
  const { image, sheet } = loaded.value;
  const [rect = [0, 0, 1, 1]] = sheetFrames(sheet).values();
  return [Math.round(rect[2] * image.width), Math.round(rect[3] * image.height)];
});

/** Answers with the image as the active document names it, and the size of a tile. */
async function prepare(): Promise<{ texture: string; pixels: Vec2 } | undefined> {
  if (typeof loaded.value === 'string' || fault.value) return undefined;
  const { image, sheet: saved } = loaded.value;
  const sheet =
    saved ??
    withPixelSizes({ grid: { columns: image.width / width.value, rows: image.height / height.value } }, [
      image.width,
      image.height,
    ]);
  if (!saved) await request('files.write', { path: sheetPathsOf(path.value!)[0], text: writeSheet(sheet) });
  return { texture: project.index.referenceTo(path.value!, documents.active!.path), pixels: pixels.value };
}

defineExpose({ fault, pixels, prepare });
</script>

<template>
  <UiField label="Image" :error="fault"><UiSelect v-model="path" label="Image" :options="images" /></UiField>
  <UiField v-if="typeof loaded === 'object' && !loaded.sheet" label="Tile pixels">
    <UiNumberInput v-model="width" label="Tile width" :min="1" integer />
    <UiNumberInput v-model="height" label="Tile height" :min="1" integer />
  </UiField>
</template>
