import {
  Copy,
  FolderInput,
  FolderOpen,
  FolderPlus,
  ImagePlus,
  Pencil,
  Plus,
  SquareArrowOutUpRight,
  Trash2,
} from 'lucide-vue-next';
import { fileKindOf } from '../../../core/project';
import { request, showError, useDocuments } from '../../shell/app';
import type { MenuEntry } from '../../kit';
import { importFiles } from '../../shell/assets/import-files';
import { addAsset } from '../../shell/assets/place';
import { contextMenuFor } from '../../shell/workbench/menus';
import { openAsset } from './open';
import { askWhereToMove, createFolder, rename, trash } from './operations';
import type { Row } from './store';

export function chooseFilesToImport(folder: string): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () => void importFiles([...(input.files ?? [])], folder));
  input.click();
}

export function creationMenu(folder: string): MenuEntry[] {
  return [
    'file.newScene',
    'builder.new',
    { label: 'New Folder…', icon: FolderPlus, run: () => createFolder(folder).catch(showError) },
    { label: 'Add Files…', icon: ImagePlus, run: () => chooseFilesToImport(folder) },
  ];
}

export function severalMenu(paths: readonly string[]): MenuEntry[] {
  return [
    { label: 'Move To…', icon: FolderInput, run: () => askWhereToMove(paths).catch(showError) },
    { label: 'Copy Paths', icon: Copy, run: () => navigator.clipboard.writeText(paths.join('\n')) },
    '-',
    {
      label: 'Delete…',
      icon: Trash2,
      shortcut: 'Delete',
      danger: true,
      run: () => trash(paths).catch(showError),
    },
  ];
}

export function rowMenu({ path, frame, isFolder }: Row): MenuEntry[] {
  const doing = (work: (path: string) => Promise<unknown>) => (): unknown => work(path).catch(showError);
  const copyPath: MenuEntry = {
    label: 'Copy Path',
    icon: Copy,
    run: () => navigator.clipboard.writeText(frame === undefined ? path : `${path}#${frame}`),
  };
  const place: MenuEntry = {
    label: 'Add to Scene',
    icon: Plus,
    disabled: !useDocuments().editable,
    run: doing(() => addAsset({ path, frame })),
  };
  if (frame !== undefined) return [place, copyPath];
  return [
    ...(isFolder ? creationMenu(path) : []),
    !isFolder &&
      fileKindOf(path) !== 'image' && {
        label: 'Open',
        icon: SquareArrowOutUpRight,
        shortcut: 'Enter',
        run: doing(openAsset),
      },
    !isFolder && fileKindOf(path) === 'prefab' && place,
    ...(isFolder ? [] : contextMenuFor('asset', path)),
    '-',
    { label: 'Rename…', icon: Pencil, shortcut: 'F2', run: doing(rename) },
    { label: 'Move To…', icon: FolderInput, run: doing(() => askWhereToMove([path])) },
    copyPath,
    { label: 'Show in Folder', icon: FolderOpen, run: doing(() => request('shell.reveal', { path })) },
    '-',
    { label: 'Delete…', icon: Trash2, shortcut: 'Delete', danger: true, run: doing(() => trash([path])) },
  ];
}
