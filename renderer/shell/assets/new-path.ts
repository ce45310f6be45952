import { documentKindOf, type DocumentKind } from '../../../core/document';
import { newPathFault, normalisePath } from '../../../core/project';
import { promptDialog } from '../../kit';
import type { Prompt } from '../../kit/dialogs';
import { useProject } from '../app';

/** `stem` itself, or else the first of `stem-2`, `stem-3` and so on that names no such document. */
export function unusedStem(stem: string, kind: DocumentKind): string {
  const { index } = useProject();
  let unused = stem;
  for (let number = 2; index.has(`${unused}.${kind}`); number++) unused = `${stem}-${number}`;
  return unused;
}

/** Asks where a new document goes, and answers with its normalised path. The extension may be left out. */
export async function askForNewPath(
  kind: DocumentKind,
  prompt: Omit<Prompt, 'validate'>,
  { mayExist = false } = {},
): Promise<string | undefined> {
  const { index } = useProject();
  const pathOf = (text: string): string | undefined =>
    normalisePath(documentKindOf(text) === kind ? text : `${text}.${kind}`);
  const text = await promptDialog({
    confirmLabel: 'Create',
    ...prompt,
    validate(typed) {
      const path = pathOf(typed);
      if (!path) return 'That is outside the project.';
      return index.has(path) && !mayExist ? 'That file exists already.' : newPathFault(index, path);
    },
  });
  return text === undefined ? undefined : pathOf(text);
}
