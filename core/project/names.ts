/**
 * The one rule for the names that Kiln gives to files and folders: whatever system a project is made on, every other
 * one can check it out. Names that are there already are left alone.
 */
import { KilnError } from '../base/problem';
import type { FileIndex } from './file-index';
import { fileNameOf, foldCase, folderOf, foldersUpFrom, joinPath } from './paths';

const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$)/i;

export function isDeviceName(name: string): boolean {
  return DEVICE.test(name);
}

/** Why a file or folder cannot get this name, if it cannot. */
export function nameFault(name: string): string | undefined {
  if (/[\\/:*?"<>|]/.test(name)) return 'A name cannot contain \\ / : * ? " < > or |.';
  if (/\p{Cc}/u.test(name)) return 'A name cannot contain control characters.';
  if (name.includes('#')) return 'A name cannot contain #, which starts the name of a frame or an entity.';
  if (/[. ]$/.test(name)) return 'A name cannot end with a dot or a space, which Windows drops.';
  if (isDeviceName(name)) return `Windows keeps the name “${DEVICE.exec(name)![1]}” for a device.`;
  return undefined;
}

/** Every file and folder, by its folded path. */
function spellings({ paths }: FileIndex): Map<string, string[]> {
  const all = new Set<string>();
  for (const file of paths) for (let at = file; at !== '' && !all.has(at); at = folderOf(at)) all.add(at);
  const found = new Map<string, string[]>();
  for (const path of all) found.set(foldCase(path), [...(found.get(foldCase(path)) ?? []), path]);
  return found;
}

/** Judges the parts of `path` that do not exist yet. `from` is what moves there: it may keep its name, or change its case. */
export function newPathFault(index: FileIndex, path: string, from?: string): string | undefined {
  return faultAmong(spellings(index), path, from);
}

function faultAmong(known: Map<string, string[]>, path: string, from?: string): string | undefined {
  for (const part of foldersUpFrom(path).reverse().slice(1)) {
    const twins = known.get(foldCase(part)) ?? [];
    if (twins.includes(part)) continue;
    const moved = part === path ? from : undefined;
    const twin = twins.find((other) => other !== moved);
    if (twin !== undefined)
      return `“${twin}” exists already, and Windows and macOS take “${part}” for the same name.`;
    const keepsName = moved !== undefined && fileNameOf(moved) === fileNameOf(part);
    const fault = keepsName ? undefined : nameFault(fileNameOf(part));
    if (fault) return fault;
  }
  return undefined;
}

/** Throws for the first that cannot be made, beside the project's files and those before it. */
export function checkNewPaths(
  index: FileIndex,
  paths: readonly { readonly path: string; readonly from?: string }[],
): void {
  if (paths.length === 0) return;
  const known = spellings(index);
  for (const { path, from } of paths) {
    const fault = faultAmong(known, path, from);
    if (fault) throw new KilnError('bad-name', fault, { file: path });
    if (!known.has(foldCase(path))) known.set(foldCase(path), [path]);
  }
}

/** For a folder that Kiln chooses: `scripts` is `Scripts` in a project that has that. */
export function folderAsSpelt(index: FileIndex, folder: string): string {
  const known = spellings(index);
  return folder.split('/').reduce((above, name) => {
    const path = joinPath(above, name);
    const twins = known.get(foldCase(path)) ?? [path];
    return twins.includes(path) ? path : twins[0];
  }, '');
}
