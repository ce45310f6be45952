<script setup lang="ts">
import { useTemplateRef, watch } from 'vue';
import { fileNameOf } from '../../../../core/project';
import { UiButton, UiDialog } from '../../../kit';
import { useScripts } from '../store';
import { languageOf, modelOf } from './models';
import { EDITOR_OPTIONS, fontOptions, monaco } from './setup';

const props = defineProps<{ path: string }>();
const emit = defineEmits<{ close: [keep?: 'mine' | 'disk'] }>();

const scripts = useScripts();
const element = useTemplateRef('element');

watch(
  [element, () => scripts.buffers.get(props.path)?.diskText],
  ([container, diskText], _before, onCleanup) => {
    const modified = modelOf(props.path);
    if (diskText === undefined || !modified) return emit('close');
    if (!container) return;
    const original = monaco.editor.createModel(diskText, languageOf(props.path));
    const editor = monaco.editor.createDiffEditor(container, {
      ...EDITOR_OPTIONS,
      ...fontOptions(),
      overflowWidgetsDomNode: undefined,
      useInlineViewWhenSpaceIsLimited: false,
      renderOverviewRuler: false,
      originalAriaLabel: 'On disk',
      modifiedAriaLabel: 'Mine',
    });
    const comparison = editor.createViewModel({ original, modified });
    editor.setModel(comparison);
    editor.revealFirstDiff();
    onCleanup(() => {
      editor.dispose();
      comparison.dispose();
      original.dispose();
    });
  },
  { flush: 'post' },
);
</script>

<template>
  <UiDialog
    :title="`Compare ${fileNameOf(path)}`"
    description="You can edit your side, and copy changes across with the arrows between the two."
    :width="1100"
    :height="640"
    @close="emit('close')"
  >
    <div class="sides ui-muted"><span>On disk</span><span>Mine</span></div>
    <div ref="element" class="comparison" />
    <template #footer>
      <UiButton autofocus @click="emit('close')">Decide Later</UiButton>
      <UiButton @click="emit('close', 'disk')">Take Theirs</UiButton>
      <UiButton variant="primary" @click="emit('close', 'mine')">Keep Mine</UiButton>
    </template>
  </UiDialog>
</template>

<style scoped>
.sides {
  display: grid;
  grid-template-columns: 1fr 1fr;
  font-weight: 600;
}
.comparison {
  flex: 1;
  min-height: 0;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}
</style>
