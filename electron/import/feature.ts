import { basename, dirname } from 'node:path';
import { dialog } from 'electron';
import { KilnError } from '../../core/base/problem';
import { importMap } from '../../core/session/import';
import type { Editor } from '../main/editor';

export default function installImport(editor: Editor): void {
  let picked: { readonly map: string; readonly allowed: string[] } | undefined;

  const requirePicked = (): NonNullable<typeof picked> => {
    if (!picked) throw new KilnError('no-map', 'Choose a map first.');
    return picked;
  };

  editor.router.handle('import.pick', async () => {
    const { canceled, filePaths } = await dialog.showOpenDialog(editor.window, {
      title: 'Import from Tiled or LDtk',
      defaultPath: picked ? dirname(picked.map) : editor.requireProject().files.root,
      filters: [
        {
          name: 'Tiled maps and worlds, LDtk projects',
          extensions: ['tmx', 'tmj', 'world', 'ldtk', 'json', 'xml'],
        },
      ],
      properties: ['openFile'],
    });
    if (canceled || filePaths.length === 0) return undefined;
    picked = { map: filePaths[0], allowed: [] };
    return basename(picked.map);
  });

  editor.router.handle('import.allowFolder', async () => {
    const { map, allowed } = requirePicked();
    const { canceled, filePaths } = await dialog.showOpenDialog(editor.window, {
      title: 'Choose a folder that the map may read',
      buttonLabel: 'Allow',
      defaultPath: dirname(map),
      properties: ['openDirectory'],
    });
    if (canceled || filePaths.length === 0) return false;
    allowed.push(filePaths[0]);
    return true;
  });

  editor.router.handle('import.picked', (destination) => {
    return importMap(editor.requireProject().session, { ...requirePicked(), ...destination });
  });
}
