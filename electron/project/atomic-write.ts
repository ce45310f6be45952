import fs from 'node:fs';
import { dirname } from 'node:path';
import { KilnError } from '../../core/base/problem';
import type { FileWrite } from '../../core/project';
import { fileError } from './file-errors';
import { writeJournal, type Move } from './journal';
import { renameOver, temporaryBeside } from './temporary';

/** A write with its absolute, link-free destination. `path` is the name used in messages. */
export interface PlacedWrite extends FileWrite {
  readonly target: string;
}

export interface WriteOptions {
  readonly journal?: string;
  /** Runs just before the first rename, and may throw to call everything off. */
  check?(): void;
}

interface Staged extends Move {
  readonly path: string;
  /** A second name for the old file, to go back to. */
  readonly previous?: string;
}

/** What is left to remove if the writes fail. */
interface Litter {
  readonly files: string[];
  readonly folders: string[];
}

function writeFlushed(path: string, pieces: readonly Uint8Array[], like: fs.Stats | undefined): void {
  const file = fs.openSync(path, 'wx');
  try {
    if (like) keepOwnership(file, like);
    for (const piece of pieces) {
      for (let done = 0; done < piece.length;) done += fs.writeSync(file, piece, done);
    }
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

function keepOwnership(file: number, { mode, uid, gid }: fs.Stats): void {
  try {
    fs.fchmodSync(file, mode);
    fs.fchownSync(file, uid, gid);
  } catch {
    // Some file systems have no modes, and only root may give a file away.
  }
}

/** A rename would get past a file's own permissions, so they are checked here. */
function checkWritable({ path, target }: PlacedWrite, stats: fs.Stats): void {
  if (!stats.isFile())
    throw new KilnError('not-a-file', `Cannot write ${path}: it is not a file.`, { file: path });
  if ((stats.mode & 0o222) === 0) {
    throw new KilnError('read-only', `Cannot write ${path}: the file is read-only.`, { file: path });
  }
  fs.accessSync(target, fs.constants.W_OK);
}

function makeFolder(folder: string, litter: Litter): void {
  if (fs.existsSync(folder)) return;
  makeFolder(dirname(folder), litter);
  fs.mkdirSync(folder);
  litter.folders.push(folder);
}

function keepOld(target: string, litter: Litter): string {
  const previous = temporaryBeside(target);
  litter.files.push(previous);
  try {
    fs.linkSync(target, previous);
  } catch {
    fs.copyFileSync(target, previous);
  }
  return previous;
}

function stage(write: PlacedWrite, reversible: boolean, litter: Litter): Staged {
  const { path, target, content, inPlace } = write;
  const stats = fs.statSync(target, { throwIfNoEntry: false });
  if (stats) checkWritable(write, stats);
  const previous = stats && reversible ? keepOld(target, litter) : undefined;
  if (content === undefined) return { path, target, previous };
  if (!inPlace) makeFolder(dirname(target), litter);
  const source = temporaryBeside(target);
  litter.files.push(source);
  writeFlushed(source, content, stats);
  return { path, target, source, previous };
}

function replace(target: string, source: string | undefined): void {
  if (source === undefined) fs.rmSync(target, { force: true });
  else renameOver(source, target);
}

function commit(staged: readonly Staged[]): void {
  for (const [index, { path, target, source }] of staged.entries()) {
    try {
      replace(target, source);
    } catch (error) {
      for (const done of staged.slice(0, index).reverse()) replace(done.target, done.previous);
      throw fileError('write', path, error);
    }
  }
}

/** Makes renames in a folder outlast a power cut. Windows cannot open a folder, and needs no such step. */
function flushFolder(folder: string): void {
  let handle: number | undefined;
  try {
    fs.fsyncSync((handle = fs.openSync(folder, 'r')));
  } catch {
    // The files themselves are already whole.
  } finally {
    if (handle !== undefined) fs.closeSync(handle);
  }
}

export function removeIfEmpty(folder: string): void {
  try {
    fs.rmdirSync(folder);
  } catch {
    // Something is in it.
  }
}

/**
 * Makes all the writes or none. Each new file is flushed under a temporary name before any is renamed into
 * place. With a `journal` file, a crash between two renames is finished by `replayJournal`.
 */
export function writeAtomically(writes: readonly PlacedWrite[], { journal, check }: WriteOptions = {}): void {
  const several = writes.length > 1;
  const litter: Litter = { files: [], folders: [] };
  try {
    const staged = writes.map((write) => {
      try {
        return stage(write, several, litter);
      } catch (error) {
        throw fileError('write', write.path, error);
      }
    });
    check?.();
    if (several && journal !== undefined) {
      litter.files.unshift(journal);
      writeJournal(journal, staged);
    }
    commit(staged);
    litter.folders.length = 0;
    new Set(staged.map(({ target }) => dirname(target))).forEach(flushFolder);
  } finally {
    for (const file of litter.files) if (fs.existsSync(file)) fs.rmSync(file);
    litter.folders.reverse().forEach(removeIfEmpty);
  }
}

/** Replaces one file anywhere on disk, whole or not at all. */
export function writeFileAtomically(target: string, content: readonly Uint8Array[] | string): void {
  writeAtomically([
    { path: target, target, content: typeof content === 'string' ? [Buffer.from(content)] : content },
  ]);
}
