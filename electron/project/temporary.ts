import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { errorCode } from './file-errors';

const TEMPORARY = /(?:^|[\\/])\.kiln-\d+-[0-9a-f]{12}\.tmp$/;
const RENAME_ATTEMPTS = 10;

/** A new name in the same folder, from where a rename is atomic. It tells which process made it. */
export function temporaryBeside(target: string): string {
  return join(dirname(target), `.kiln-${process.pid}-${randomBytes(6).toString('hex')}.tmp`);
}

export function isTemporary(path: string): boolean {
  return TEMPORARY.test(path);
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // A killed process still answers until its parent has collected it.
    return process.platform !== 'linux' || !/\) Z /.test(fs.readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}

/** Removes a temporary file if the process that made it has ended. */
export function removeIfAbandoned(path: string): void {
  if (isRunning(Number(/\.kiln-(\d+)-\w+\.tmp$/.exec(path)?.[1]))) return;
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
      const passing = process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error));
      if (!passing || attempt === RENAME_ATTEMPTS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20 * attempt);
    }
  }
}
