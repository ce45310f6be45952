import fs from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { dialog, shell } from 'electron';
import { KilnError } from '../../core/base/problem';
import { checkNewPaths, isInside as isInFolder, insideProject } from '../../core/project';
import { saveAs } from '../../core/session/files/save';
import { writeFileAtomically } from '../project/atomic-write';
import { isIgnored } from '../project/disk-files';
import { fileError } from '../project/file-errors';
import { isInside, realPath, toProjectPath } from '../project/locate';
import type { Editor } from './editor';

/** A document moves to a new place in the project. Anything else writes a copy, as when the project's disk is full. */
async function askAndSaveAs(editor: Editor, path: string): Promise<boolean> {
  const { session, files } = editor.requireProject();
  const document = session.documentAt(path);
  const { scripts } = session;
  const { canceled, filePath } = await dialog.showSaveDialog(editor.window, {
    title: 'Save As',
    defaultPath: join(files.root, path),
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  if (canceled) return false;
  const target = realPath(extname(filePath) === '' ? filePath + extname(path) : filePath);
  if (target !== realPath(filePath) && fs.existsSync(target)) {
    throw new KilnError(
      'file-exists',
      `${basename(target)} exists already. Choose it by its full name to replace it.`,
    );
  }
  if (document && isInside(files.root, target)) saveAs(session, document, toProjectPath(files.root, target));
  else {
    const content = document && session.documentFiles.fileOf(document).serialise().content;
    writeFileAtomically(target, content ?? scripts.open(path).text);
    editor.emit('notice', { severity: 'info', message: `Saved a copy as ${target}` });
  }
  return true;
}

/** Where the system has no trash, Kiln keeps one in the user's data folder. */
async function trash(editor: Editor, path: string): Promise<void> {
  const project = editor.requireProject();
  const { session, files } = project;
  const target = join(files.resolve(dirname(path)), basename(path));
  if (isIgnored(toProjectPath(files.root, target)))
    throw new KilnError('outside-project', `"${path}" is not a project file.`);
  const gone = [...session.index.paths].filter((other) => other === path || isInFolder(other, path));
  await shell.trashItem(target).catch(() => {
    const kept = join(editor.state.folder, 'trash', `${Date.now()}`, basename(path));
    fs.cpSync(target, kept, { recursive: true, verbatimSymlinks: true });
    fs.rmSync(target, { recursive: true });
    editor.emit('notice', {
      severity: 'info',
      message: `There is no trash here, so ${path} was moved to ${kept}`,
    });
  });
  for (const document of session.documents) {
    if (!document.dirty && gone.includes(document.path)) session.removeDocument(document);
  }
  project.filesChanged(gone);
}

/** The requests about files that need the desktop. */
export function handleFileRequests(editor: Editor): void {
  const { router } = editor;
  router.handle('shell.saveAs', ({ path }) => askAndSaveAs(editor, path));
  router.handle('shell.reveal', ({ path }) =>
    shell.showItemInFolder(editor.requireProject().files.resolve(path)),
  );
  router.handle('files.trash', ({ path }) => trash(editor, insideProject(path)));
  router.handle('files.createFolder', ({ path }) => {
    const { session, files } = editor.requireProject();
    checkNewPaths(session.index, [{ path: insideProject(path) }]);
    files.checkSpelling(path);
    try {
      fs.mkdirSync(files.resolve(path), { recursive: true });
    } catch (error) {
      throw fileError('write', path, error);
    }
  });
}
