import {
  existsSync,
  lstatSync,
  readdirSync,
  realpathSync,
  rmdirSync,
  statSync,
  type Stats,
  type BigIntStats,
} from 'node:fs';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { foldCase, SETTINGS_FILES } from '../../core/project/paths';

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** What is at a path, without following a link. */
export function entryAt(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Differs whenever the file has been written or replaced; empty if there is no file. */
export function stampOf(path: string): string {
  try {
    return stampFrom(statSync(path, { bigint: true }));
  } catch {
    return '';
  }
}

export function stampFrom({ ino, size, mtimeNs }: BigIntStats): string {
  return `${ino}:${size}:${mtimeNs}`;
}

export function removeIfEmpty(folder: string): void {
  try {
    rmdirSync(folder);
  } catch {
    // Something is in it.
  }
}

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Resolves the links in as much of a path as exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  try {
    return realpathSync.native(absolute);
  } catch {
    const parent = dirname(absolute);
    return parent === absolute ? absolute : join(realPath(parent), basename(absolute));
  }
}

export function differInCaseOnly(a: string, b: string): boolean {
  return a !== b && a.normalize() !== b.normalize() && foldCase(a) === foldCase(b);
}

/** Whether two paths are one entry of a case-insensitive disk. */
export function isRespelling(a: string, b: string): boolean {
  if (!differInCaseOnly(a, b) || !entryAt(a) || !entryAt(b)) return false;
  const names = readdirSync(dirname(a));
  return !names.includes(basename(a)) || !names.includes(basename(b));
}

export function toProjectPath(root: string, path: string): string {
  return relative(root, path).split(sep).join('/');
}

/** The nearest folder, from `folder` upwards, that holds one of `names`. */
export function findAbove(folder: string, names = SETTINGS_FILES): string | undefined {
  for (let at = folder; ; at = dirname(at)) {
    if (names.some((name) => existsSync(join(at, name)))) return at;
    if (dirname(at) === at) return undefined;
  }
}

export interface Location {
  readonly root: string;
  /** From the root; empty for the root itself. */
  readonly file: string;
}

/**
 * The project of a file or folder: `root` if given, else the nearest folder with a project file, else the
 * current folder. A path outside the current folder falls back on its own.
 */
export function locate(path: string, root?: string): Location {
  const folder = realPath(isFolder(path) ? path : dirname(path));
  const [typed, real] = [join(folder, basename(path)), realPath(path)];
  const target = isFolder(path) || isRespelling(typed, real) ? real : typed;
  const current = realPath('.');
  const top =
    root === undefined
      ? (findAbove(folder) ?? (isInside(current, folder) ? current : folder))
      : realPath(root);
  return { root: top, file: toProjectPath(top, target) };
}
