// Changes to the project's files, each with its question to the user.
import { fileNameOf, folderOf, isInside, joinPath, normalisePath } from '../../../core/project';
import { request, useProject } from '../../shell/app';
import { showMoveReport } from '../../shell/assets/uses';
import { confirmDialog, promptDialog } from '../../kit';
import { useAssets } from './store';

function exists(path: string): boolean {
  return useProject().index.has(path) || useAssets().tree.isFolder(path);
}

function nameFault(folder: string, name: string, own?: string): string | undefined {
  if (/[\\/:*?"<>|]/.test(name)) return 'A name cannot contain \\ / : * ? " < > or |.';
  if (name.startsWith('.')) return 'A name cannot start with a dot.';
  const path = joinPath(folder, name);
  return path !== own && exists(path) ? `“${name}” is here already.` : undefined;
}

export async function createFolder(parent: string): Promise<void> {
  const name = await promptDialog({
    title: 'New Folder',
    label: 'Name',
    confirmLabel: 'Create',
    validate: (text) => nameFault(parent, text),
  });
  if (name === undefined) return;
  const path = joinPath(parent, name);
  await request('files.createFolder', { path });
  useAssets().newFolders.add(path);
  useAssets().reveal(path);
}

async function move(from: string, to: string): Promise<void> {
  if (from === to) return;
  const assets = useAssets();
  if ([...useProject().index.paths].some((path) => path === from || isInside(path, from))) {
    showMoveReport(from, await request('assets.move', { from, to }));
  } else {
    await request('files.createFolder', { path: to });
    await request('files.trash', { path: from });
  }
  assets.noteMoved(from, to);
  assets.reveal(to);
}

export async function rename(path: string): Promise<void> {
  const name = await promptDialog({
    title: `Rename ${fileNameOf(path)}`,
    message: 'Every reference to it in the project follows.',
    label: 'Name',
    value: fileNameOf(path),
    confirmLabel: 'Rename',
    validate: (text) => nameFault(folderOf(path), text, path),
  });
  if (name !== undefined) await move(path, joinPath(folderOf(path), name));
}

/** Why `path` cannot go into `folder`, if it cannot. */
export function moveFault(path: string, folder: string): string | undefined {
  if (folder === path || isInside(folder, path)) return 'A folder cannot go inside itself.';
  if (useProject().index.has(folder)) return 'That is a file.';
  return exists(joinPath(folder, fileNameOf(path)))
    ? `“${fileNameOf(path)}” is in that folder already.`
    : undefined;
}

export function moveInto(path: string, folder: string): Promise<void> {
  return move(path, joinPath(folder, fileNameOf(path)));
}

export async function askWhereToMove(path: string): Promise<void> {
  const folderFrom = (text: string): string | undefined => normalisePath(text.replace(/^\//, ''));
  const answer = await promptDialog({
    title: `Move ${fileNameOf(path)}`,
    message: 'Type / for the top of the project. A folder that does not exist is made.',
    label: 'Folder',
    placeholder: 'art/props',
    confirmLabel: 'Move',
    validate(text) {
      const folder = folderFrom(text);
      return folder === undefined ? 'That is outside the project.' : moveFault(path, folder);
    },
  });
  if (answer !== undefined) await moveInto(path, folderFrom(answer)!);
}

export async function trash(path: string): Promise<void> {
  const inside = [...useProject().index.paths].filter((other) => isInside(other, path)).length;
  const what = inside === 0 ? 'It goes' : `It and the ${inside === 1 ? 'file' : `${inside} files`} in it go`;
  const confirmed = await confirmDialog({
    title: `Delete ${fileNameOf(path)}?`,
    message: `${what} to the system’s bin. Scenes that use it will list it as missing.`,
    confirmLabel: 'Delete',
    danger: true,
  });
  if (!confirmed) return;
  await request('files.trash', { path });
  useAssets().noteMoved(path);
  useAssets().selected = undefined;
}
