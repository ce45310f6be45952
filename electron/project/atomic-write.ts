/** One file is replaced whole: written under a temporary name, flushed, and renamed into place. */
import fs from 'node:fs';
import { dirname } from 'node:path';
import { isFlow } from '../../core/base/flow';
import { KilnError } from '../../core/base/problem';
import type { FlowingWrite } from '../../core/project';
import { pourAndSum } from './checksums';
import { writing } from './file-errors';
import { renameOver, temporaryBeside } from './temporary';

const FLUSH_BYTES = 4 * 1024 * 1024;

/** A write with its absolute, link-free destination. `path` is the name used in messages. */
export interface PlacedWrite extends FlowingWrite {
  readonly target: string;
  /** Where the file is until the moves of the same write have been made. */
  readonly source?: string;
  /** Stands for `content`: the file is a symbolic link, and this is where it leads. */
  readonly link?: string;
}

/** Writes the new content to `draft`, with the mode and the owner of the file that it will replace. */
export function stage(write: PlacedWrite, draft: string): void {
  const { path, target, source = target, content, link, replaces } = write;
  if (link !== undefined) return fs.symlinkSync(link, draft);
  const stats = (content ? fs.statSync : fs.lstatSync)(source, { throwIfNoEntry: false });
  if (stats && source === target && !stats.isSymbolicLink()) checkWritable(path, source, stats);
  if (!content) return;
  const file = fs.openSync(draft, 'wx');
  try {
    if (stats) keepOwnership(file, stats);
    let unflushed = 0;
    const put = (piece: Uint8Array): void => {
      if (unflushed >= FLUSH_BYTES) {
        startFlush(draft);
        unflushed = 0;
      }
      for (let done = 0; done < piece.length;) done += fs.writeSync(file, piece, done);
      unflushed += piece.length;
    };
    if (isFlow(content)) pourAndSum(content, put, source, replaces);
    else for (const piece of content) put(piece);
    fs.fsyncSync(file);
  } finally {
    fs.closeSync(file);
  }
}

/**
 * Has the disk take what is written while the rest is being made. Only Linux tells every descriptor of a failure:
 * elsewhere this flush could take the news from the last one.
 */
function startFlush(path: string): void {
  if (process.platform !== 'linux') return;
  const file = fs.openSync(path, 'r');
  fs.fdatasync(file, () => fs.close(file, () => undefined));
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
function checkWritable(file: string, real: string, stats: fs.Stats): void {
  if (!stats.isFile()) throw new KilnError('not-a-file', `Cannot write ${file}: it is not a file.`, { file });
  if ((stats.mode & 0o222) === 0)
    throw new KilnError('read-only', `Cannot write ${file}: the file is read-only.`, { file });
  fs.accessSync(real, fs.constants.W_OK);
}

/** Makes renames in a folder outlast a power cut. Windows cannot open a folder, and needs no such step. */
export function flushFolder(folder: string): void {
  let handle: number | undefined;
  try {
    fs.fsyncSync((handle = fs.openSync(folder, 'r')));
  } catch {
    // The files themselves are already whole.
  } finally {
    if (handle !== undefined) fs.closeSync(handle);
  }
}

/** The folder must be there. `check` runs just before the rename, and may throw to call it off. */
export function replaceFile(write: PlacedWrite, check?: () => void): void {
  const draft = temporaryBeside(write.target);
  let old: number | undefined;
  try {
    writing(write.path, () => {
      stage(write, draft);
      check?.();
      old = renameHolding(draft, write.target);
    });
    flushFolder(dirname(draft));
  } finally {
    if (old !== undefined) fs.close(old, () => undefined);
    if (fs.existsSync(draft)) fs.rmSync(draft);
  }
}

/**
 * Most of a rename's time goes on freeing the file that it replaces. So that file is held open, where the disk
 * allows it, for another thread to close.
 */
function renameHolding(draft: string, target: string): number | undefined {
  let old: number | undefined;
  try {
    old = fs.openSync(target, 'r');
    fs.renameSync(draft, target);
    return old;
  } catch {
    if (old !== undefined) fs.closeSync(old);
    renameOver(draft, target);
    return undefined;
  }
}

/** Replaces one file anywhere on disk, whole or not at all. */
export function writeFileAtomically(target: string, content: Iterable<Uint8Array> | string): void {
  writing(target, () => fs.mkdirSync(dirname(target), { recursive: true }));
  replaceFile({
    path: target,
    target,
    content: typeof content === 'string' ? [Buffer.from(content)] : content,
  });
}
