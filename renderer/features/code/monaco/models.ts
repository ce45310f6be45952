// One Monaco model for each buffer, kept in step with it in both directions.
import { effectScope, watchEffect } from 'vue';
import { extensionOf } from '../../../../core/project';
import { useScripts } from '../store';
import { editBetween } from '../text-edit';
import { monaco } from './setup';

interface Entry {
  readonly model: monaco.editor.ITextModel;
  /** The buffer's text that the model was last in step with. Monaco may spell line ends differently. */
  text: string;
}

const scripts = useScripts();
const entries = new Map<string, Entry>();
let adopting = false;

export function uriOf(path: string): monaco.Uri {
  return monaco.Uri.from({ scheme: 'file', path: `/${path}` });
}

export function pathOf(uri: monaco.Uri): string {
  return uri.path.slice(1);
}

/** JavaScript counts as TypeScript, so that one worker sees every file that may import another. */
export function languageOf(path: string): string {
  return ['.json', '.rules'].includes(extensionOf(path)) ? 'json' : 'typescript';
}

export function modelOf(path: string): monaco.editor.ITextModel | undefined {
  return entries.get(path)?.model;
}

function create(path: string, text: string): void {
  const model = monaco.editor.createModel(text, languageOf(path), uriOf(path));
  const entry: Entry = { model, text };
  model.detectIndentation(true, 2);
  model.onDidChangeContent(() => {
    if (adopting) return;
    entry.text = model.getValue();
    void scripts.edit(path, entry.text);
  });
  entries.set(path, entry);
}

/** Pushed as an edit, since setting the value would erase the text's undo stack. */
function adopt(entry: Entry, text: string): void {
  const { model } = entry;
  const crlf = text.includes('\r\n');
  entry.text = text;
  adopting = true;
  model.pushStackElement();
  model.pushEOL(crlf ? monaco.editor.EndOfLineSequence.CRLF : monaco.editor.EndOfLineSequence.LF);
  const edit = editBetween(model.getValue(), text.replace(/\r\n?|\n/g, model.getEOL()));
  const range = monaco.Range.fromPositions(model.getPositionAt(edit.start), model.getPositionAt(edit.end));
  model.pushEditOperations(null, [{ range, text: edit.text }], () => null);
  model.pushStackElement();
  adopting = false;
}

// Detached, so that models outlive the panel.
effectScope(true).run(() =>
  watchEffect(
    () => {
      for (const [path, { model }] of entries) {
        if (scripts.buffers.has(path)) continue;
        entries.delete(path);
        model.dispose();
      }
      for (const [path, { text }] of scripts.buffers) {
        const entry = entries.get(path);
        if (!entry) create(path, text);
        else if (entry.text !== text) adopt(entry, text);
      }
    },
    { flush: 'sync' },
  ),
);
