<script setup lang="ts">
// Clips as strips of pictures. Without one sliced image to take them from, the plain fields show.
import { Plus, WandSparkles, X } from 'lucide-vue-next';
import { computed, shallowRef, watch } from 'vue';
import { spriteAnimation } from '../../../core/components';
import { getKey, getPath, isJsonObject, jsonEqual, type Json } from '../../../core/json/value';
import { sheetPathsOf } from '../../../core/sheet';
import type { Entity } from '../../../core/world';
import { attempt, runAction, useDocument, useProject } from '../../shell/app';
import { ComponentFields, FieldDecorations } from '../../shell/fields';
import { countOf, openDialog, UiButton, UiIconButton } from '../../kit';
import ClipDialog from './ClipDialog.vue';
import {
  clipsByName,
  framesNamed,
  imageOf,
  loadClipSheet,
  NEW_CLIP,
  type Clip,
  type ClipSheet,
} from './clips';

const { entities, componentKey } = defineProps<{ entities: readonly Entity[]; componentKey: string }>();

const FRAMES_SHOWN = 5;

const [document, project] = [useDocument(), useProject()];
const payload = computed(() => getKey(entities[0].components, componentKey));
const clips = computed(() => new Map(Object.entries(spriteAnimation.read(payload.value).clips)));
const image = computed(() => (entities.length === 1 ? imageOf(document, entities[0]) : undefined));
const sheet = shallowRef<ClipSheet | 'none'>();
const offered = computed(() =>
  typeof sheet.value === 'object' && clips.value.size === 0 ? [...clipsByName(sheet.value)] : [],
);
const newerTags = computed(() =>
  [...(typeof sheet.value === 'object' ? sheet.value.tags : [])].filter(([name, tag]) => {
    const { frames, seconds_per_frame, looping } = clips.value.get(name) ?? NEW_CLIP;
    return !jsonEqual({ ...tag }, { frames, seconds_per_frame, looping });
  }),
);

watch(
  () => image.value && [image.value, ...sheetPathsOf(image.value)].map(project.urlOf).join(),
  async (_now, _before, onCleanup) => {
    let current = true;
    onCleanup(() => (current = false));
    // Whatever draws a broken image reports why.
    const loaded = image.value && (await loadClipSheet(image.value).catch(() => undefined));
    if (current) sheet.value = loaded || 'none';
  },
  { immediate: true },
);

/** Replaces the clip named `previous`, and keeps whatever Kiln does not know in it and in the others. */
function store(label: string, previous: string | undefined, added: readonly [string, Clip][]): void {
  const stored = getPath(payload.value, ['clips']);
  const next = new Map<string, Json>(isJsonObject(stored) ? Object.entries(stored) : []);
  const replaced = previous === undefined ? undefined : next.get(previous);
  if (previous !== undefined) next.delete(previous);
  for (const [name, clip] of added) next.set(name, { ...(isJsonObject(replaced) && replaced), ...clip });
  void attempt('edit.setField', {
    document: document.id,
    entities: [entities[0].id!],
    component: componentKey,
    label,
    path: ['clips'],
    value: Object.fromEntries(next),
  });
}

async function edit(name?: string): Promise<void> {
  const saved = await openDialog<[string, Clip]>(ClipDialog, {
    sheet: sheet.value,
    clips: clips.value,
    name,
  });
  if (saved) store(`${name === undefined ? 'Add' : 'Edit'} clip ${saved[0]}`, name, [saved]);
}
</script>

<template>
  <template v-if="sheet === 'none'">
    <ComponentFields :entities :component-key />
    <UiButton v-if="image" @click="runAction('assets.slice', image)">Slice the Image into Frames</UiButton>
  </template>
  <template v-else-if="sheet">
    <ComponentFields :entities :component-key :only="['playing', 'speed']" />
    <div v-for="[name, clip] in clips" :key="name" class="ui-row">
      <button
        type="button"
        class="clip"
        :aria-label="`Edit clip ${name}`"
        :data-tooltip="`${countOf(clip.frames.length, 'frame')}. Click to preview and change them.`"
        @click="edit(name)"
      >
        <span class="ui-truncate ui-spacer">{{ name }}</span>
        <svg
          v-for="({ x, y, width, height }, index) in framesNamed(sheet, clip.frames.slice(0, FRAMES_SHOWN))"
          :key="index"
          :viewBox="`0 0 ${width} ${height}`"
          aria-hidden="true"
        >
          <svg :width :height :viewBox="`${x} ${y} ${width} ${height}`">
            <image :href="sheet.url" :width="sheet.size[0]" :height="sheet.size[1]" />
          </svg>
        </svg>
        <span v-if="clip.frames.length > FRAMES_SHOWN" class="ui-muted"
          >+{{ clip.frames.length - FRAMES_SHOWN }}</span
        >
      </button>
      <FieldDecorations
        :entities
        :address="{ kind: 'component', key: componentKey, path: ['clips', name] }"
      />
      <UiIconButton
        :icon="X"
        :label="`Remove clip ${name}`"
        small
        @click="store(`Remove clip ${name}`, name, [])"
      />
    </div>
    <UiButton
      v-if="offered.length > 0"
      :icon="WandSparkles"
      :data-tooltip="
        offered
          .slice(0, 20)
          .map(([name]) => name)
          .join(', ')
      "
      @click="store('Add clips', undefined, offered)"
      >Make Clips from Frame Names</UiButton
    >
    <UiButton
      v-if="newerTags.length > 0"
      :icon="WandSparkles"
      :data-tooltip="newerTags.map(([name]) => name).join(', ')"
      @click="store('Take clips from tags', undefined, newerTags)"
      >Take Clips from Aseprite's Tags</UiButton
    >
    <UiButton :icon="Plus" @click="edit()">New Clip…</UiButton>
  </template>
</template>

<style scoped>
.clip {
  display: flex;
  flex: 1;
  align-items: center;
  gap: 2px;
  min-width: 0;
  height: 28px;
  padding: 0 var(--space-2);
  border-radius: var(--radius);
  background: var(--bg-input);
  text-align: left;
}
.clip:hover {
  background: var(--bg-hover);
}
.clip > svg {
  flex: none;
  width: 24px;
  height: 24px;
  image-rendering: pixelated;
}
</style>
