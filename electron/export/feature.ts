import { basename, dirname, join, resolve } from 'node:path';
import { app, BrowserWindow, dialog, shell, type Event } from 'electron';
import { KilnError, type Problem } from '../../core/base/problem';
import { NOT_EXPORTED } from '../../core/export/level/model';
import { planPicture } from '../../core/export/picture';
import { stemOf } from '../../core/project';
import { exportedTexts, withoutStaleLines } from '../../core/session/play/snapshot';
import { madeTexts, projectAsEdited } from '../../core/session/unsaved';
import { errand } from '../errands';
import type { Editor } from '../main/editor';
import { ExportsOnSave } from './on-save';
import { writePicture } from './picture';

/** A save on the way out is exported too. Kiln stays if it has been started again meanwhile. */
function quitAfter(running: Promise<void> | undefined): void {
  if (!running) return;
  let wanted = false;
  const wait = (event: Event): void => {
    event.preventDefault();
    wanted = true;
  };
  app.on('will-quit', wait);
  void running.then(() => {
    app.off('will-quit', wait);
    if (wanted && BrowserWindow.getAllWindows().length === 0) app.quit();
  });
}

export default function installExport(editor: Editor): void {
  let last: { readonly folder: string; readonly scene: string } | undefined;
  let chosen: string | undefined;

  async function chooseFolder(defaultPath = last?.folder): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(editor.window, {
      title: 'Export to a new or empty folder',
      buttonLabel: 'Export Here',
      defaultPath,
      properties: ['openDirectory', 'createDirectory', 'promptToCreate'],
    });
    return canceled ? undefined : filePaths[0];
  }

  editor.router.handle('export.run', async ({ document, format, force }) => {
    const { session, files } = editor.requireProject();
    const open = session.document(document);
    const label = `Exporting ${open.path}`;
    const texts = madeTexts(exportedTexts(session, open));
    const gathering = errand('gatherExport', { root: files.root, path: open.path, format, texts });
    const game = withoutStaleLines(session, await session.jobs.run(label, (job) => job.elsewhere(gathering)));
    const isLoss = ({ code }: Problem): boolean => code === NOT_EXPORTED;
    // The editor lists the other warnings about entities already.
    const isNews = (problem: Problem): boolean =>
      problem.severity === 'error' || problem.entity === undefined || isLoss(problem);
    session.setProblems('export', game.problems.filter(isNews));
    const errors = game.problems.filter(({ severity }) => severity === 'error');
    if (errors.length > 0) {
      const more = errors.length > 1 ? ` Problems lists ${errors.length - 1} more.` : '';
      throw new KilnError('export-incomplete', `Nothing was exported. ${errors[0].message}${more}`);
    }

    const folder = (chosen = force ? chosen : await chooseFolder());
    if (folder === undefined) return undefined;
    // It cannot be cancelled from here on, so that the folder is never left half written.
    const writing = errand('writeExport', { game, format, folder, projectRoot: files.root, force });
    const result = await session.jobs.run(label, () => writing().done);
    last = { folder, scene: game.scene };
    return { folder, losses: game.problems.filter(isLoss).length, ...result };
  });

  editor.router.handle('export.picture', async ({ document, scale }) => {
    const { session, files: disk } = editor.requireProject();
    const open = session.document(document);
    const { files, index } = projectAsEdited(session, exportedTexts(session, open));
    const refuse = (problems: readonly Problem[]): void => {
      const error = problems.find(({ severity }) => severity === 'error');
      if (error)
        throw new KilnError(
          error.code ?? 'export-incomplete',
          `Nothing was exported. ${error.message.replace('with --scale', 'at a scale of')}`,
        );
    };
    const { plan, problems } = planPicture(files, open.path, { scale, index });
    refuse(problems);
    const { canceled, filePath } = await dialog.showSaveDialog(editor.window, {
      title: 'Export a picture',
      defaultPath: join(last?.folder ?? disk.root, `${stemOf(open.path)}.png`),
      filters: [{ name: 'PNG', extensions: ['png'] }],
    });
    if (canceled || !filePath) return undefined;
    refuse(await session.jobs.run(`Drawing ${open.path}`, () => writePicture(plan!, disk.root, filePath)));
    last = { folder: dirname(filePath), scene: basename(filePath) };
    return filePath;
  });

  let onSave: ExportsOnSave | undefined;
  const listed = (): ExportsOnSave => editor.requireProject() && onSave!;
  editor.projectOpened.on(({ session, files }) => {
    onSave = new ExportsOnSave(session, files.root, editor.state);
  });
  editor.router.handle('export.listed', () => listed().describe());
  editor.router.handle('export.list', ({ exports }) => listed().replace(exports));
  editor.router.handle('export.pickFolder', async ({ near }) => {
    const [exports, { root }] = [listed(), editor.requireProject().files];
    const folder = await chooseFolder(resolve(root, near ?? '.'));
    return folder === undefined ? undefined : exports.allow(folder);
  });
  editor.projectClosing.on(() => quitAfter(onSave?.running));

  editor.router.handle('export.reveal', () => {
    if (last) shell.showItemInFolder(join(last.folder, last.scene));
  });
}
