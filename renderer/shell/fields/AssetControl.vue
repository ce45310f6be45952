<script setup lang="ts">
// A path that can be typed, picked or dropped from Assets. A texture with a sheet also offers its frames.
import { Grid2x2, TriangleAlert } from 'lucide-vue-next';
import { computed } from 'vue';
import type { AssetField } from '../../../core/components';
import { isBuiltInAsset, normalisePath } from '../../../core/project';
import { draggedAsset, navigation, useGivenDocument, type DraggedAsset } from '../app';
import { UiIconButton } from '../../kit';
import type { FieldEdit } from './field-edit';
import { searchIn } from './picker';
import PickerButton from './PickerButton.vue';
import { framesOf, referenceTo, resolveAsset } from '../assets/side-files';
import { assetSource, frameItems, isAssetOfKind } from './suggestions';
import TextBox from './TextBox.vue';
import TextureThumbnail from './TextureThumbnail.vue';
import { isMixed, type Values } from './values';

const { field, values, edit } = defineProps<{
  field: AssetField;
  name: string;
  values: Values;
  edit: FieldEdit;
}>();

const from = useGivenDocument().value;
const choices = computed(() => assetSource(from, field.asset));
const mixed = computed(() => isMixed(values));
const reference = computed(() => (!mixed.value && typeof values[0] === 'string' ? values[0] : ''));
const file = computed(() => resolveAsset(from, reference.value));
const missing = computed(() => reference.value !== '' && !file.value && !isBuiltInAsset(reference.value));
const hasFrames = computed(
  () => field.asset === 'texture' && !!file.value && !!framesOf(file.value.path)?.size,
);
const frames = searchIn(() => [
  { value: '', label: 'Whole image', image: { path: file.value!.path } },
  ...frameItems(file.value!.path),
]);

function submit(typed: string): unknown {
  const text = typed.trim();
  if (text === '') return edit.set(field.nullable ? null : '');
  if (isBuiltInAsset(text) || resolveAsset(from, text) || normalisePath(text) !== undefined)
    return edit.set(text);
  edit.refuse('An asset must be inside the project. Type its path from the project folder.');
}

function accepted(event: DragEvent): DraggedAsset | undefined {
  const asset = draggedAsset(event);
  if (!asset || !isAssetOfKind(field.asset, asset.path)) return undefined;
  event.preventDefault();
  return asset;
}

function drop(event: DragEvent): void {
  const asset = accepted(event);
  if (asset) void edit.set(referenceTo(from, asset.path, asset.frame));
}
</script>

<template>
  <div class="asset" @dragover="accepted" @drop="drop">
    <TriangleAlert
      v-if="missing"
      :size="14"
      class="missing"
      role="img"
      aria-label="Missing file"
      data-tooltip="The project has no such file"
    />
    <button
      v-else-if="file && field.asset === 'texture'"
      type="button"
      :aria-label="`Show ${name} in Assets`"
      data-tooltip="Show in Assets"
      @click="navigation.showAsset.emit(file.path)"
    >
      <TextureThumbnail :image="file" />
    </button>
    <div class="path">
      <TextBox
        :name
        :text="reference"
        :mixed
        placeholder="None"
        :invalid="edit.error !== undefined"
        :data-tooltip="reference || undefined"
        :submit
      /><span class="ending ui-truncate" aria-hidden="true"
        ><bdi>{{ reference }}</bdi></span
      >
    </div>
    <PickerButton
      v-if="hasFrames"
      :name="`${name} frame`"
      :source="frames"
      :current="file?.frame ?? ''"
      @pick="edit.set(referenceTo(from, file!.path, $event || undefined))"
    >
      <UiIconButton :icon="Grid2x2" :label="`Choose ${name} frame`" small />
    </PickerButton>
    <PickerButton
      :name
      :source="choices"
      :current="file ? referenceTo(from, file.path) : reference"
      empty="The project has no such files yet."
      @pick="edit.set($event)"
    />
  </div>
</template>

<style scoped>
.asset {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 2px;
  min-width: 0;
}
.missing {
  color: var(--warning);
}
.path {
  position: relative;
  display: flex;
  flex: 1;
  min-width: 0;
}
/* The end of a long path says more than its start, and an input can only cut off the end. */
.ending {
  position: absolute;
  inset: 0 7px;
  line-height: var(--control-height);
  direction: rtl;
  text-align: left;
  pointer-events: none;
}
.path:not(:focus-within) input {
  color: transparent;
}
.path:focus-within .ending {
  display: none;
}
</style>
