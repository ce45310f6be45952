<script setup lang="ts">
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue';
import { useScripts } from '../store';
import { highlightSpawned } from './highlight';
import { modelOf } from './models';
import { showRunErrors } from './run-errors';
import { EDITOR_OPTIONS, fontOptions, monaco } from './setup';
import { provideTypes } from './types';

const scripts = useScripts();
const element = useTemplateRef('element');
const views = new WeakMap<monaco.editor.ITextModel, monaco.editor.ICodeEditorViewState | null>();
let editor: monaco.editor.IStandaloneCodeEditor;

function showActive(): void {
  const before = editor.getModel();
  const model = scripts.activePath === undefined ? undefined : modelOf(scripts.activePath);
  if (!model || model === before) return;
  if (before) views.set(before, editor.saveViewState());
  editor.setModel(model);
  editor.restoreViewState(views.get(model) ?? null);
  editor.updateOptions({ ariaLabel: `Source of ${scripts.activePath}` });
}

function goToDestination(): void {
  const { destination } = scripts;
  if (!destination || destination.path !== scripts.activePath) return;
  scripts.destination = undefined;
  if (destination.line !== undefined) {
    const position = { lineNumber: destination.line, column: destination.column ?? 1 };
    editor.setPosition(position);
    editor.revealLineInCenterIfOutsideViewport(position.lineNumber, monaco.editor.ScrollType.Immediate);
  }
  editor.focus();
}

/** Undo and Redo from the menu. */
function runHistoryCommand(event: CustomEvent<'undo' | 'redo'>): void {
  event.preventDefault();
  editor.trigger('menu', event.detail, undefined);
}

provideTypes();

onMounted(() => {
  editor = monaco.editor.create(element.value!, { ...EDITOR_OPTIONS, ...fontOptions(), model: null });
  watch(fontOptions, (font) => editor.updateOptions(font));
  watch(() => scripts.activePath, showActive, { immediate: true, flush: 'sync' });
  watch(() => scripts.destination, goToDestination, { immediate: true, flush: 'post' });
  showRunErrors(editor);
  highlightSpawned(editor);
});
onBeforeUnmount(() => editor.dispose());
</script>

<template>
  <div ref="element" class="code-editor" @text-history="runHistoryCommand" />
</template>

<style>
.code-editor {
  position: absolute;
  inset: 0;
}
.code-editor .monaco-editor {
  outline: none;
}
.code-line-error {
  background: var(--danger-soft);
}
.code-line-warning {
  background: var(--warning-soft);
}
.monaco-editor .view-line .code-note-error {
  color: var(--danger);
}
.monaco-editor .view-line .code-note-warning {
  color: var(--warning);
}
</style>
