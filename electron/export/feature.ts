import { join } from 'node:path';
import { dialog, shell } from 'electron';
import { KilnError } from '../../core/base/problem';
import { snapshotGame } from '../../core/session/play/snapshot';
import type { Editor } from '../main/editor';
import { writeExport } from './folder';
import { gameExport } from './page';

export default function installExport(editor: Editor): void {
  let last: { readonly folder: string; readonly scene: string } | undefined;
  let chosen: string | undefined;

  async function chooseFolder(): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(editor.window, {
      title: 'Export to a new or empty folder',
      buttonLabel: 'Export',
      defaultPath: last?.folder,
      properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
    });
    return canceled ? undefined : filePaths[0];
  }

  editor.router.handle('export.run', async ({ document, web, force }) => {
    const { session, files } = editor.requireProject();
    const game = snapshotGame(session, session.document(document), 'export');
    session.setProblems(
      'export',
      // The editor lists the warnings about entities already.
      game.problems.filter(({ severity, entity }) => severity === 'error' || entity === undefined),
    );
    const errors = game.problems.filter(({ severity }) => severity === 'error');
    if (errors.length > 0) {
      const more = errors.length > 1 ? ` Problems lists ${errors.length - 1} more.` : '';
      throw new KilnError('export-incomplete', `Nothing was exported. ${errors[0].message}${more}`);
    }

    const folder = (chosen = force ? chosen : await chooseFolder());
    if (folder === undefined) return undefined;
    const result = writeExport(gameExport(game, web), { folder, projectRoot: files.root, force });
    last = { folder, scene: game.scene };
    return { folder, ...result };
  });

  editor.router.handle('export.reveal', () => {
    if (last) shell.showItemInFolder(join(last.folder, last.scene));
  });
}
