import fs from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { checkLimit } from '../../core/base/limits';
import { KilnError } from '../../core/base/problem';
import type { MapSource } from '../../core/import';
import { foldCase } from '../../core/project';
import { isIgnored } from '../project/disk-files';
import { errorCode, fileError } from '../project/file-errors';
import { isInside, realPath, toProjectPath } from '../project/locate';

/** A map anywhere on disk. It can read the project, the folders near it, and those in `allowed`. */
export class DiskSource implements MapSource {
  readonly map: string;
  private readonly folders: readonly string[];

  constructor(
    map: string,
    private readonly project: string,
    allowed: readonly string[] = [],
  ) {
    const real = realPath(map);
    // A map in the project may have come with it, so it is held to the project's own rule.
    const inProject = isInside(project, join(realPath(dirname(map)), basename(map)));
    this.folders = [project, ...(inProject ? [] : [neighbourhoodOf(real)]), ...allowed.map(realPath)];
    this.map = this.admit(real, map);
  }

  resolve(reference: string, from: string): string {
    if (reference.includes('\0')) throw new KilnError('invalid-map', 'A file name holds a null character.');
    return this.admit(realPath(asSpelt(resolve(dirname(from), reference.replaceAll('\\', '/')))), reference);
  }

  read(path: string): Uint8Array | undefined {
    try {
      const stats = fs.statSync(path);
      // Reading a pipe or a device might never end.
      if (!stats.isFile() || !this.mayRead(realPath(path))) return undefined;
      checkLimit('fileBytes', stats.size, { file: path });
      return fs.readFileSync(path);
    } catch (error) {
      if (['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(errorCode(error))) return undefined;
      throw fileError('read', path, error);
    }
  }

  inProject(path: string): string | undefined {
    const inner = isInside(this.project, path) ? toProjectPath(this.project, path) : '';
    return inner === '' || isIgnored(inner) ? undefined : inner;
  }

  namesBeside(path: string): string[] {
    return namesIn(dirname(path));
  }

  private mayRead(real: string): boolean {
    return this.folders.some((folder) => isInside(folder, real));
  }

  /** A file that is not there passes, so that a stale path is reported as missing. */
  private admit(real: string, reference: string): string {
    if (this.mayRead(real) || !fs.existsSync(real)) return real.split(sep).join('/');
    throw new KilnError(
      'outside-source',
      `"${reference}" is in ${dirname(real)}, outside the folders that this map may read.`,
    );
  }
}

/** The map's Tiled project, or else the folder above its own, where `../tilesets` leads. Never all of a home. */
function neighbourhoodOf(map: string): string {
  const isWide = (folder: string): boolean =>
    [homedir(), tmpdir()].some((wide) => isInside(folder, realPath(wide))) || dirname(folder) === folder;
  const own = dirname(map);
  for (let folder = own; !isWide(folder); folder = dirname(folder))
    if (namesIn(folder).some((name) => name.endsWith('.tiled-project'))) return folder;
  return isWide(dirname(own)) ? own : dirname(own);
}

/** Maps made on Windows or macOS may differ from the disk in letter case or accents. */
function asSpelt(path: string, depth = 0): string {
  if (depth > 16 || dirname(path) === path || fs.existsSync(path)) return path;
  const folder = asSpelt(dirname(path), depth + 1);
  const names = namesIn(folder).filter((name) => foldCase(name) === foldCase(basename(path)));
  return join(folder, names.length === 1 ? names[0] : basename(path));
}

function namesIn(folder: string): string[] {
  try {
    return fs.readdirSync(folder);
  } catch {
    return [];
  }
}
