import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { uptime } from 'node:os';
import { dirname, join } from 'node:path';
import { errorCode } from './file-errors';
import { entryAt } from './locate';

const TEMPORARY = /(?:^|[\\/])\.kiln-\d+-[0-9a-f]{12}\.tmp(?:$|[\\/])/;
const RENAME_ATTEMPTS = 10;
/** Where the system does not say when a process started, one that has been silent this long counts as gone. */
const SILENT_MS = 60_000;
const CLOCK_SLACK_MS = 3000;

/** A new name in the same folder, from where a rename is atomic. It tells which process made it. */
export function temporaryBeside(target: string): string {
  return join(dirname(target), `.kiln-${process.pid}-${randomBytes(6).toString('hex')}.tmp`);
}

export function isTemporary(path: string): boolean {
  return TEMPORARY.test(path);
}

/** Whether the process that last wrote to `path` is still there, and not just another with its number. */
export function isInUse(path: string, pid: number): boolean {
  const touched = entryAt(path)?.mtimeMs ?? 0;
  try {
    process.kill(pid, 0);
    if (process.platform !== 'linux') return pid !== process.pid && touched > Date.now() - SILENT_MS;
    const [state, ...rest] = fs.readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1)!.split(' ');
    const started = Date.now() - uptime() * 1000 + Number(rest[18]) * 10;
    // A killed process still answers until its parent has collected it.
    return pid !== process.pid && state !== 'Z' && started < touched + CLOCK_SLACK_MS;
  } catch (error) {
    return errorCode(error) === 'EPERM' && touched > Date.now() - SILENT_MS;
  }
}

export function isAbandoned(temporary: string): boolean {
  return !isInUse(temporary, Number(/\.kiln-(\d+)-\w+\.tmp$/.exec(temporary)?.[1]));
}

/** Removes a temporary file if the process that made it has ended. A work folder is left to its journal. */
export function removeIfAbandoned(path: string): void {
  if (!isAbandoned(path)) return;
  try {
    fs.unlinkSync(path);
  } catch {
    // It does no harm where it is.
  }
}

/** On Windows a virus scanner or an indexer may hold the target for a moment. */
export function renameOver(source: string, target: string): void {
  for (let attempt = 1; ; attempt++) {
    try {
      return fs.renameSync(source, target);
    } catch (error) {
      if (errorCode(error) === 'EXDEV') return moveAcross(source, target);
      const passing = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error));
      if (!passing || attempt === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20 * attempt);
    }
  }
}

/** To another disk that is mounted inside the project. The source goes only once its copy is in place. */
function moveAcross(source: string, target: string): void {
  const copy = temporaryBeside(target);
  try {
    fs.cpSync(source, copy, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
    fs.renameSync(copy, target);
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
  fs.rmSync(source, { recursive: true });
}
