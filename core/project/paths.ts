// Paths inside a project: relative to its folder, separated by `/`. The folder itself is ''.
import { documentKindOf } from '../document/kind';

export const PROJECT_FILE = 'kiln.json';
export const SINDRI_FILE = 'sindri.toml';
/** Either one marks the top of a project. */
export const SETTINGS_FILES: readonly string[] = [PROJECT_FILE, SINDRI_FILE];

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function fileNameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** In lower case, with the dot; '' if there is none. */
export function extensionOf(path: string): string {
  const name = fileNameOf(path);
  const dot = name.lastIndexOf('.');
  return dot > 0 ? name.slice(dot).toLowerCase() : '';
}

/** The file's name without its extension. */
export function stemOf(path: string): string {
  const name = fileNameOf(path);
  return name.slice(0, name.length - extensionOf(name).length);
}

export function joinPath(folder: string, path: string): string {
  return folder === '' ? path : `${folder}/${path}`;
}

export function isInside(path: string, folder: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`);
}

/** The same for all paths that a case-insensitive disk takes for one. */
export function foldCase(path: string): string {
  return path.normalize().toLowerCase();
}

/** Resolves `.`, `..` and backslashes. Undefined if the path is absolute or leaves the project. */
export function normalisePath(path: string): string | undefined {
  if (/^(?:[\\/]|[A-Za-z]:[\\/])|\0/.test(path)) return undefined;
  const parts: string[] = [];
  for (const part of path.split(/[\\/]/)) {
    if (part === '..') {
      if (parts.pop() === undefined) return undefined;
    } else if (part !== '' && part !== '.') parts.push(part);
  }
  return parts.join('/');
}

/** A folder, then each one above it, ending with the project's. */
export function foldersUpFrom(folder: string): string[] {
  const folders = [folder];
  while (folders.at(-1) !== '') folders.push(folderOf(folders.at(-1)!));
  return folders;
}

export type FileKind =
  'scene' | 'worldmap' | 'prefab' | 'image' | 'script' | 'sheet' | 'tileset' | 'rules' | 'other';

const KINDS: readonly (readonly [FileKind, RegExp])[] = [
  ['image', /\.(png|jpe?g|webp|gif|bmp|avif|ase|aseprite)$/i],
  ['script', /\.[jt]s$/i],
  ['sheet', /\.sheet(\.json)?$/i],
  ['tileset', /\.tileset$/i],
  ['rules', /\.rules$/i],
];

export function fileKindOf(path: string): FileKind {
  return documentKindOf(path) ?? KINDS.find(([, pattern]) => pattern.test(path))?.[0] ?? 'other';
}

/** A file of an installed package. Scripts can import these, but they are no assets and are never listed. */
export function isPackagePath(path: string): boolean {
  return /(?:^|\/)node_modules\//.test(path);
}
