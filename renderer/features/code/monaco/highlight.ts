import { onScopeDispose } from 'vue';
import { on, request, useDocuments } from '../../../shell/app';
import { useScripts } from '../store';
import type { monaco } from './setup';

/** A large build runs again to answer, which must not hold up its picture or the next letter. */
const TYPING_PAUSE_MS = 400;

/** While the editor has the focus, the scene points out the entities that the cursor's line made. */
export function highlightSpawned(editor: monaco.editor.IStandaloneCodeEditor): void {
  const documents = useDocuments();
  const scripts = useScripts();
  let latest = 0;
  let lastLine: number | undefined;

  function show(ids: readonly string[]): void {
    documents.active?.selection.highlight(ids);
  }

  async function update(): Promise<void> {
    const turn = ++latest;
    const { activeId: document } = documents;
    const { activePath: path } = scripts;
    const line = (lastLine = editor.getPosition()?.lineNumber);
    if (!editor.hasTextFocus() || document === undefined || path === undefined || line === undefined)
      return show([]);
    const ids = await request('builders.madeAt', { document, path, line }).catch(() => []);
    if (turn === latest) show(ids);
  }

  editor.onDidChangeCursorPosition(({ position }) => position.lineNumber !== lastLine && void update());
  editor.onDidChangeModel(update);
  editor.onDidFocusEditorText(update);
  editor.onDidBlurEditorText(update);
  let pause: ReturnType<typeof setTimeout> | undefined;
  const stopListening = on('builders.busy', ({ busy }) => {
    clearTimeout(pause);
    if (!busy) pause = setTimeout(update, TYPING_PAUSE_MS);
  });
  onScopeDispose(() => {
    stopListening();
    clearTimeout(pause);
    latest++;
    show([]);
  });
}
