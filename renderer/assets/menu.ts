import {
  Copy,
  FolderInput,
  FolderOpen,
  FolderPlus,
  ImagePlus,
  Pencil,
  SquareArrowOutUpRight,
  Trash2,
} from 'lucide-vue-next';
import { fileKindOf } from '../../core/project';
import { request, showError } from '../app';
import { copyText, type MenuEntry } from '../ui';
import { contextMenuFor } from '../workbench/menus';
import { openAsset } from './open';
import { askWhereToMove, createFolder, importFiles, rename, trash } from './operations';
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

export function rowMenu({ path, frame, isFolder }: Row): MenuEntry[] {
  const doing = (work: (path: string) => Promise<unknown>) => (): unknown => work(path).catch(showError);
  const copyPath: MenuEntry = {
    label: 'Copy Path',
    icon: Copy,
    run: () => copyText(frame === undefined ? path : `${path}#${frame}`),
  };
  if (frame !== undefined) return [copyPath];
  return [
    ...(isFolder ? creationMenu(path) : []),
    !isFolder &&
      fileKindOf(path) !== 'image' && {
        label: 'Open',
        icon: SquareArrowOutUpRight,
        shortcut: 'Enter',
        run: doing(openAsset),
      },
    ...(isFolder ? [] : contextMenuFor('asset', path)),
    '-',
    { label: 'Rename…', icon: Pencil, shortcut: 'F2', run: doing(rename) },
    { label: 'Move To…', icon: FolderInput, run: doing(askWhereToMove) },
    copyPath,
    { label: 'Show in Folder', icon: FolderOpen, run: doing(() => request('shell.reveal', { path })) },
    '-',
    { label: 'Delete…', icon: Trash2, shortcut: 'Delete', danger: true, run: doing(trash) },
  ];
}
