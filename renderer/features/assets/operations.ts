// Changes to the project's files, each with its question to the user.
import {
  nameFault,
  newPathFault,
  fileNameOf,
  folderOf,
  isInside,
  joinPath,
  normalisePath,
} from '../../../core/project';
import { request, useProject } from '../../shell/app';
import { showMoveReport } from '../../shell/assets/uses';
import { sheetFileOf } from '../../shell/assets/previews';
import { confirmDialog, countOf, promptDialog } from '../../kit';
import { useAssets } from './store';

function exists(path: string): boolean {
  return useProject().index.has(path) || useAssets().tree.isFolder(path);
}

function entryFault(folder: string, name: string, own?: string): string | undefined {
  if (name.startsWith('.')) return 'A name cannot start with a dot.';
  const path = joinPath(folder, name);
  if (path === own) return undefined;
  if (exists(path)) return `“${name}” is here already.`;
  return nameFault(name) ?? newPathFault(useProject().index, path, own);
}

export async function createFolder(parent: string): Promise<void> {
  const name = await promptDialog({
    title: 'New Folder',
    label: 'Name',
    confirmLabel: 'Create',
    validate: (text) => entryFault(parent, text),
  });
  if (name === undefined) return;
  const path = joinPath(parent, name);
  await request('files.createFolder', { path });
  useAssets().newFolders.add(path);
  useAssets().reveal(path);
}

/** The files move all at once or not at all. Empty folders, of which the project knows nothing, follow. */
async function move(wanted: readonly [from: string, to: string][]): Promise<void> {
  const assets = useAssets();
  const moves = wanted.filter(([from, to]) => from !== to);
  const { index } = useProject();
  const isEmpty = (from: string): boolean =>
    !index.has(from) && ![...index.paths].some((path) => isInside(path, from));
  const empty = moves.filter(([from]) => isEmpty(from));
  const [first, ...also] = moves.filter((each) => !empty.includes(each));
  if (first) {
    const report = await request('assets.move', { from: first[0], to: first[1], also });
    showMoveReport(moves.length === 1 ? first[0] : 'one of the moved files', report);
  }
  for (const [from, to] of empty) {
    await request('files.createFolder', { path: to });
    await request('files.trash', { path: from });
  }
  for (const [from, to] of moves) assets.noteMoved(from, to);
  assets.revealAll(moves.map(([, to]) => to));
}

/** What lies in a selected folder goes with the folder. */
function outermost(paths: readonly string[]): string[] {
  const folders = paths.filter((path) => useAssets().tree.isFolder(path));
  return paths.filter((path) => !folders.some((folder) => isInside(path, folder)));
}

/** Leaves out what is there already, and the sheets that follow their images. */
function toMove(paths: readonly string[], folder: string): string[] {
  const sheets = new Set(paths.map((path) => sheetFileOf(path)));
  return outermost(paths).filter((path) => folderOf(path) !== folder && !sheets.has(path));
}

function nameOf(paths: readonly string[]): string {
  return paths.length === 1 ? fileNameOf(paths[0]) : countOf(paths.length, 'item');
}

export async function rename(path: string): Promise<void> {
  const name = await promptDialog({
    title: `Rename ${fileNameOf(path)}`,
    message: 'Every reference to it in the project follows.',
    label: 'Name',
    value: fileNameOf(path),
    confirmLabel: 'Rename',
    validate: (text) => entryFault(folderOf(path), text, path),
  });
  if (name !== undefined) await move([[path, joinPath(folderOf(path), name)]]);
}

/** Why `path` cannot go into `folder`, if it cannot. */
function faultOf(path: string, folder: string): string | undefined {
  if (folder === path || isInside(folder, path)) return 'A folder cannot go inside itself.';
  if (useProject().index.has(folder)) return 'That is a file.';
  return exists(joinPath(folder, fileNameOf(path)))
    ? `“${fileNameOf(path)}” is in that folder already.`
    : newPathFault(useProject().index, joinPath(folder, fileNameOf(path)), path);
}

/** Why the files cannot all go into `folder`, if they cannot. */
export function moveFault(paths: readonly string[], folder: string): string | undefined {
  const moving = toMove(paths, folder);
  const names = moving.map((path) => fileNameOf(path));
  const twice = names.find((name, index) => names.indexOf(name) < index);
  if (twice !== undefined) return `Two of them are called “${twice}”.`;
  return (moving.length > 0 ? moving : paths).map((path) => faultOf(path, folder)).find(Boolean);
}

export function moveInto(paths: readonly string[], folder: string): Promise<void> {
  return move(toMove(paths, folder).map((path) => [path, joinPath(folder, fileNameOf(path))]));
}

export async function askWhereToMove(paths: readonly string[]): Promise<void> {
  const folderFrom = (text: string): string | undefined => normalisePath(text.replace(/^\//, ''));
  const answer = await promptDialog({
    title: `Move ${nameOf(paths)}`,
    message: 'Type / for the top of the project. A folder that does not exist is made.',
    label: 'Folder',
    placeholder: 'art/props',
    confirmLabel: 'Move',
    validate(text) {
      const folder = folderFrom(text);
      return folder === undefined ? 'That is outside the project.' : moveFault(paths, folder);
    },
  });
  if (answer !== undefined) await moveInto(paths, folderFrom(answer)!);
}

export async function trash(selected: readonly string[]): Promise<void> {
  const paths = outermost(selected);
  const inside = [...useProject().index.paths].filter((other) =>
    paths.some((path) => isInside(other, path)),
  ).length;
  const [subject, object] = paths.length === 1 ? ['It', 'it'] : ['They', 'them'];
  const alone = paths.length === 1 ? 'It goes' : 'They go';
  const what =
    inside === 0 ? alone : `${subject} and the ${inside === 1 ? 'file' : `${inside} files`} in ${object} go`;
  const confirmed = await confirmDialog({
    title: `Delete ${nameOf(paths)}?`,
    message: `${what} to the system’s bin. Scenes that use ${object} will list ${object} as missing.`,
    details: paths.length > 1 ? paths : undefined,
    confirmLabel: 'Delete',
    danger: true,
  });
  if (!confirmed) return;
  for (const path of paths) {
    await request('files.trash', { path });
    useAssets().noteMoved(path);
  }
  useAssets().selected = undefined;
}
