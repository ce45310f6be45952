import type { Editor } from '../main/editor';
import { appPath } from '../paths';
import { setUpGit } from '../project/git';
import { findAbove } from '../project/locate';

export default function installGit(editor: Editor): void {
  editor.router.handle(
    'shell.inRepository',
    () => editor.project !== undefined && findAbove(editor.project.files.root, ['.git']) !== undefined,
  );
  editor.router.handle('shell.setUpGit', () => {
    const { top, attributesChanged } = setUpGit(
      editor.requireProject().files.root,
      appPath('out/main/cli.js'),
    );
    const next = attributesChanged ? ' Commit .gitattributes, and do this once in each other clone.' : '';
    editor.emit('notice', { severity: 'info', message: `Git now merges scenes in ${top} with Kiln.${next}` });
  });
}
