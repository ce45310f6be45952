import { watch } from 'vue';
import type { Problem } from '../../../../core/base/problem';
import { useProblems } from '../../../shell/app';
import { useScripts } from '../store';
import { monaco } from './setup';

function rangeOf({ line = 1, column }: Problem, model: monaco.editor.ITextModel): monaco.Range {
  const lineNumber = Math.min(line, model.getLineCount());
  const end = model.getLineMaxColumn(lineNumber);
  const start = Math.max(1, Math.min(column ?? model.getLineFirstNonWhitespaceColumn(lineNumber), end - 1));
  return new monaco.Range(
    lineNumber,
    start,
    lineNumber,
    model.getWordAtPosition({ lineNumber, column: start })?.endColumn ?? end,
  );
}

/** Marks the lines where running the open script went wrong, with the message at the end of the line. */
export function showRunErrors(editor: monaco.editor.IStandaloneCodeEditor): void {
  const scripts = useScripts();
  const problems = useProblems();
  const decorations = editor.createDecorationsCollection();

  watch(
    [() => problems.all, () => scripts.activePath],
    ([all, path]) => {
      const model = editor.getModel();
      if (!model) return;
      const here = all.filter(
        ({ file, line, code }) => file === path && line !== undefined && code !== 'type',
      );
      const markers = here.map((problem) => ({
        ...rangeOf(problem, model),
        message: problem.message,
        severity: problem.severity === 'error' ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning,
      }));
      monaco.editor.setModelMarkers(model, 'kiln', markers);
      decorations.set(
        [...new Map(here.map((problem) => [problem.line, problem])).values()].map((problem) => {
          const line = rangeOf(problem, model).startLineNumber;
          return {
            range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)),
            options: {
              isWholeLine: true,
              showIfCollapsed: true,
              className: `code-line-${problem.severity}`,
              after: {
                content: `   ${problem.message.split('\n')[0]}`,
                inlineClassName: `code-note-${problem.severity}`,
                cursorStops: monaco.editor.InjectedTextCursorStops.None,
              },
            },
          };
        }),
      );
    },
    { immediate: true, flush: 'post' },
  );
}
