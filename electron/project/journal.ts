// A write of several files is a row of renames. The journal lets the next start finish an interrupted row.
import fs from 'node:fs';
import { dirname } from 'node:path';
import { renameOver } from './temporary';

/** Puts `source` in the place of `target`, or deletes `target` if there is none. */
export interface Move {
  readonly target: string;
  readonly source?: string;
}

interface Entry extends Move {
  /** The target as it was found. */
  readonly stamp: string;
}

/** Differs whenever the file has been written or replaced; empty if there is no file. */
export function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs } = fs.statSync(path, { bigint: true });
    return `${ino}:${size}:${mtimeNs}`;
  } catch {
    return '';
  }
}

export function writeJournal(journal: string, moves: readonly Move[]): void {
  const entries = moves.map(({ target, source }): Entry => ({ target, source, stamp: stampOf(target) }));
  try {
    fs.mkdirSync(dirname(journal), { recursive: true });
    fs.writeFileSync(journal, JSON.stringify(entries), { flush: true });
  } catch {
    // Trouble in the user's data folder must not stop a save.
  }
}

/** Finishes an interrupted write, leaving alone any file that has changed since. */
export function replayJournal(journal: string): void {
  if (!fs.existsSync(journal)) return;
  try {
    for (const { target, source, stamp } of JSON.parse(fs.readFileSync(journal, 'utf8')) as Entry[]) {
      if (stampOf(target) !== stamp) continue;
      if (source === undefined) fs.rmSync(target, { force: true });
      else if (fs.existsSync(source)) renameOver(source, target);
    }
  } catch (error) {
    // A journal that was cut short was never acted on.
    if (!(error instanceof SyntaxError)) throw error;
  } finally {
    fs.rmSync(journal);
  }
}
