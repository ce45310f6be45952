/**
 * The one way in which an export of any format reaches a folder. The folder keeps a record of what each export
 * wrote, with a digest of every file. Only a file that still has its digest is ever replaced or deleted.
 */
import fs from 'node:fs';
import { join } from 'node:path';
import { KilnError } from '../../core/base/problem';
import { EXPORT_RECORD, readExportRecord, type ExportedFile } from '../../core/content/exported';
import { foldCase, foldersUpFrom, type FileWrite } from '../../core/project';
import { FOREIGN_FOLDER } from '../../core/protocol/features/export';
import { DiskFiles } from '../project/disk-files';
import { writing } from '../project/file-errors';
import { digestAt, digestOf } from '../project/journal';
import { entryAt, isFolder, isInside, isRespelling, realPath } from '../project/locate';
import { filesOfPage } from './page';

const REPLACED = '.kiln-replaced';

export interface Export {
  /** Tells it from others in the same folder, such as the scene's path. It replaces the one of this name. */
  readonly name: string;
  readonly files: ReadonlyMap<string, Uint8Array>;
}

export interface ExportTarget {
  readonly folder: string;
  readonly projectRoot: string;
  /** Takes any folder, and deletes nothing: a file that is in the way is put aside. */
  readonly force?: boolean;
}

export interface ExportResult {
  readonly files: number;
  /** The folder that now holds the files that were in the way, if any were. */
  readonly putAside?: string;
}

/** Writes all of an export or none of it. */
export function writeExport(
  output: Export,
  { folder, projectRoot, force = false }: ExportTarget,
): ExportResult {
  const target = realPath(folder);
  const refusal = (cause: string): KilnError =>
    new KilnError('export-folder', `Cannot export to ${folder}: ${cause}`);
  if (isInside(target, projectRoot)) throw refusal('it holds the project itself.');
  if (entryAt(target) && !isFolder(target)) throw refusal('it is a file.');
  const made = writing(folder, () => fs.mkdirSync(target, { recursive: true }));
  try {
    return update(new DiskFiles(target), output, force);
  } catch (error) {
    if (made !== undefined) fs.rmSync(made, { recursive: true, force: true });
    throw error;
  }
}

function update(folder: DiskFiles, { name, files }: Export, force: boolean): ExportResult {
  let record = readExportRecord(folder);
  record &&= respelt(folder, record, [...files.keys()]);
  const present = new Set(folder.list());
  const earlier = record ?? entriesOf(name, filesOfPage(folder));
  const next = entriesOf(name, files);
  const digests = new Map<string, string>();
  const intact = ({ path, sha256 }: ExportedFile): boolean => {
    if (present.has(path) && !digests.has(path)) digests.set(path, digestAt(join(folder.root, path)));
    return digests.get(path) === sha256;
  };
  const pathsOf = (entries: ExportedFile[]): Set<string> => new Set(entries.map(({ path }) => path));
  const [proven, upToDate] = [pathsOf(earlier.filter(intact)), pathsOf(next.filter(intact))];
  const isForeign = (path: string): boolean => !proven.has(path) && !upToDate.has(path);
  const inTheWay = [...files.keys(), ...(record ? [] : [EXPORT_RECORD])].filter(
    (path) => isForeign(path) && entryAt(join(folder.root, path)),
  );
  const others = record ? [] : [...present].filter((path) => isForeign(path) && !/(^|\/)\./.test(path));
  const [foreign] = [...inTheWay, ...others];
  if (foreign !== undefined && !force) {
    const cause = pathsOf(earlier).has(foreign)
      ? 'has been changed since it was exported'
      : 'is not from an export, as far as Kiln can tell';
    throw new KilnError(FOREIGN_FOLDER, `Cannot export to ${folder.root}: "${foreign}" there ${cause}.`);
  }

  const fresh = new Map(next.map(({ path, sha256 }) => [path, sha256]));
  const staying = earlier
    .filter((entry) => entry.export !== name || (force && !files.has(entry.path)))
    .map((entry) => ({ ...entry, sha256: fresh.get(entry.path) ?? entry.sha256 }));
  const listed = [...staying, ...next].sort((a, b) =>
    a.export < b.export ? -1 : Number(a.export > b.export),
  );
  const needed = pathsOf(listed);
  const aside = inTheWay.length > 0 ? putAside(folder, inTheWay) : undefined;
  try {
    folder.write([
      ...[...proven].filter((path) => !needed.has(path)).map((path) => ({ path, content: undefined })),
      ...[...files]
        .filter(([path]) => !upToDate.has(path))
        .map(([path, bytes]) => ({ path, content: [bytes] })),
      recordOf(listed),
    ]);
  } catch (error) {
    if (aside) folder.write([], new Map(inTheWay.map((path) => [`${aside}/${path}`, path])));
    throw error;
  }
  return { files: files.size, putAside: aside && join(folder.root, aside) };
}

/** A disk that ignores letter case would take a renamed file for a stranger's, so what was exported is renamed too. */
function respelt(folder: DiskFiles, record: ExportedFile[], paths: readonly string[]): ExportedFile[] {
  const wanted = new Map(paths.flatMap(foldersUpFrom).map((path) => [foldCase(path), path]));
  for (const from of record.flatMap(({ path }) => foldersUpFrom(path).reverse())) {
    const to = wanted.get(foldCase(from)) ?? from;
    if (to === from || !isRespelling(join(folder.root, from), join(folder.root, to))) continue;
    const next = record.map((entry) =>
      `${entry.path}/`.startsWith(`${from}/`)
        ? { ...entry, path: to + entry.path.slice(from.length) }
        : entry,
    );
    folder.write([recordOf(next)], new Map([[from, to]]));
    return respelt(folder, next, paths);
  }
  return record;
}

function recordOf(files: readonly ExportedFile[]): FileWrite {
  const text = `${JSON.stringify({ format_version: 1, files }, null, 2)}\n`;
  return { path: EXPORT_RECORD, content: [Buffer.from(text)] };
}

function putAside(folder: DiskFiles, paths: readonly string[]): string {
  let number = 1;
  while (entryAt(join(folder.root, REPLACED, `${number}`))) number++;
  const aside = `${REPLACED}/${number}`;
  folder.write([], new Map(paths.map((path) => [path, `${aside}/${path}`])));
  return aside;
}

function entriesOf(name: string, files: ReadonlyMap<string, Uint8Array>): ExportedFile[] {
  return [...files].map(([path, bytes]) => ({ export: name, path, sha256: digestOf([bytes]) }));
}
