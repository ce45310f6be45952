import { dialog } from 'electron';
import type { Editor } from '../main/editor';
import { programPicker, startEditor } from './own-editor';

/** The settings that need the desktop. The window never names the program to start: the user picks it here. */
export default function install(editor: Editor): void {
  const { router, state, window } = editor;

  async function choose(): Promise<string | undefined> {
    const { canceled, filePaths } = await dialog.showOpenDialog(window, {
      title: 'Choose Your Editor',
      properties: ['openFile'],
      ...programPicker(process.platform),
    });
    if (!canceled) state.ownEditor = filePaths[0];
    return state.ownEditor;
  }

  router.handle('shell.setScale', ({ scale }) => window.webContents.setZoomFactor(scale));
  router.handle('shell.ownEditor', (args) => (args.choose ? choose() : state.ownEditor));
  router.handle('shell.openInOwnEditor', async ({ path }) => {
    const file = editor.requireProject().files.resolve(path);
    const program = state.ownEditor ?? (await choose());
    if (program !== undefined) await startEditor(program, file);
  });
}
