import fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KilnError } from '../../core/base/problem';
import { collectGame, type GameFiles } from '../../core/export';
import { DiskFiles } from '../project/disk-files';
import { fileError } from '../project/file-errors';
import { isFolder, isInside, realPath } from '../project/locate';
import { gamePage, PAGE_FILES } from './page';

export interface ExportTarget {
  readonly folder: string;
  readonly projectRoot: string;
  readonly web: boolean;
}

/** Writes all of an export or none of it, and answers with the number of files. */
export function writeExport(game: GameFiles, { folder, projectRoot, web }: ExportTarget): number {
  const target = realPath(folder);
  if (isInside(target, projectRoot)) throw refusal(folder, 'it holds the project itself.');
  const files = new Map(game.files);
  for (const [path, bytes] of web ? gamePage(game) : []) {
    if (files.has(path)) throw refusal(folder, `the game uses a file named "${path}", as the page does.`);
    files.set(path, bytes);
  }
  if (isFolder(target)) replaceExport(target, files, game.scene);
  else if (fs.existsSync(target)) throw refusal(folder, 'it is a file.');
  else createFolder(target, files);
  return files.size;
}

/** The folder appears whole, by one rename. */
function createFolder(target: string, files: ReadonlyMap<string, Uint8Array>): void {
  const staging = join(dirname(target), `.${basename(target)}.${process.pid}.export`);
  let firstMade: string | undefined;
  try {
    firstMade = fs.mkdirSync(staging, { recursive: true });
    for (const [path, bytes] of files) {
      fs.mkdirSync(dirname(join(staging, path)), { recursive: true });
      fs.writeFileSync(join(staging, path), bytes);
    }
    fs.renameSync(staging, target);
  } catch (error) {
    if (firstMade !== undefined) fs.rmSync(firstMade, { recursive: true, force: true });
    throw fileError('write', target, error);
  }
}

/** An earlier export is known by holding only what its own scene needs, so it takes no marker file. */
function replaceExport(target: string, files: ReadonlyMap<string, Uint8Array>, scene: string): void {
  const folder = new DiskFiles(target);
  const present = folder.list().filter((path) => !/(^|\/)\./.test(path));
  const earlier = present.includes(scene) ? [...collectGame(folder, scene).files.keys()] : [];
  if (present.includes(PAGE_FILES.player)) earlier.push(...Object.values(PAGE_FILES));
  const known = new Set(earlier);
  const foreign = present.find((path) => !known.has(path) && !(known.size > 0 && files.has(path)));
  if (foreign !== undefined) {
    throw refusal(
      target,
      `"${foreign}" there is not from an export of this scene. Choose a new or empty folder.`,
    );
  }
  const stale = present.filter((path) => !files.has(path));
  folder.write([
    ...stale.map((path) => ({ path, content: undefined })),
    ...[...files].map(([path, bytes]) => ({ path, content: [bytes] })),
  ]);
  for (const path of stale) removeEmptyFolders(target, dirname(path));
}

function removeEmptyFolders(root: string, start: string): void {
  for (let path = start; path !== '.'; path = dirname(path)) {
    const folder = join(root, path);
    if (isFolder(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

function refusal(folder: string, cause: string): KilnError {
  return new KilnError('export-folder', `Cannot export to ${folder}: ${cause}`);
}
