/**
 * A process that runs out of memory cannot say so: V8 or the system ends it. So a command that might run out is run in
 * a second process, and this one names the file if that dies. Files are replaced whole and last, so it is as it was.
 */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { getHeapStatistics } from 'node:v8';
import { formatProblem, memoryError, toProblem } from '../../core/base/problem';

const WATCHED = 'KILN_WATCHED';
const READING_COMMANDS = ['bake', 'diff', 'expand', 'export', 'fmt', 'import', 'merge', 'validate'];
const LARGE_FILE_BYTES = 32_000_000;
const SMALL_HEAP_BYTES = 1.5 * 2 ** 30;
/** Leaves room beside the heap for a large text: V8 would let garbage grow it fourfold. It costs time. */
const LEAN_FLAGS = ['--expose-gc', '--heap-growing-percent=25'];
const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Starts a line of standard error that tells the watcher of a file. */
const ANNOUNCEMENT = '\0';
/** The first line of what V8, Node and the C++ library print as they die. */
const LAST_WORDS = /^(#|<---|FATAL ERROR|terminate called|$)/;
const ABOUT_MEMORY = /out of memory|\bOOM\b|bad_alloc|invalid (array length|(table )?size)/i;

/** A process that the second one starts inherits the variable, but has no watcher to tell. */
const isWatched = process.env[WATCHED] === String(process.ppid);

/** Whether a command line names a large file, or the memory has been capped. */
export function mayRunOut([name, ...args]: readonly string[]): boolean {
  // The variable alone decides this, so that there is never a third process, whatever has become of the first.
  if (WATCHED in process.env || !READING_COMMANDS.includes(name)) return false;
  return getHeapStatistics().heap_size_limit < SMALL_HEAP_BYTES || hasUlimit() || args.some(isLargeFile);
}

function hasUlimit(): boolean {
  const limits = '/proc/self/limits';
  return fs.existsSync(limits) && /^Max (data size|address space) +\d/m.test(fs.readFileSync(limits, 'utf8'));
}

function isLargeFile(path: string): boolean {
  return fs.existsSync(path) && fs.statSync(path).size > LARGE_FILE_BYTES;
}

/** Runs this command line in a second process, and answers with the exit status. */
export async function runWatched(argv: readonly string[]): Promise<number> {
  const flags = argv.some(isLargeFile) ? LEAN_FLAGS : [];
  const child = spawn(process.execPath, [...process.execArgv, ...flags, process.argv[1], ...argv], {
    stdio: ['inherit', 'inherit', 'pipe'],
    env: { ...process.env, [WATCHED]: String(process.pid) },
  });
  for (const signal of PASSED_ON) process.on(signal, () => child.kill(signal));
  let file = argv.slice(1).findLast((arg) => fs.existsSync(arg));
  let held = '';
  // There may be many thousands, so those that came together are passed on together.
  const lines: string[] = [];
  createInterface(child.stderr).on('line', (line) => {
    if (line.startsWith(ANNOUNCEMENT)) file = JSON.parse(line.slice(1)) as string;
    else if (held || LAST_WORDS.test(line)) held += `${line}\n`;
    else if (lines.push(`${line}\n`) === 1)
      queueMicrotask(() => process.stderr.write(lines.splice(0).join('')));
  });

  const [status, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals | null];
  // The system kills without a word, and a failed allocation may be used before it is noticed.
  const isSilent = held.trim() === '' && (signal === 'SIGKILL' || signal === 'SIGSEGV');
  const ranOut = isSilent || ((status ?? 3) > 2 && ABOUT_MEMORY.test(held));
  const last = ranOut ? `${formatProblem(toProblem(memoryError({ file })))}\n` : held;
  await new Promise((resolve) => process.stderr.write(last, resolve));
  return ranOut ? 1 : (status ?? 128 + constants.signals[signal!]);
}

export function announce(file: string): void {
  if (isWatched) process.stderr.write(`${ANNOUNCEMENT}${JSON.stringify(file)}\n`);
}

/** Frees a large text that is no longer needed before the next is made. V8 would wait until both are there. */
export function makeRoom(): void {
  if (isWatched && process.memoryUsage().arrayBuffers > LARGE_FILE_BYTES) globalThis.gc?.();
}
