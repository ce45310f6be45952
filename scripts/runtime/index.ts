import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { assembleRuntime, installLibraries } from './debian';

const electronPackage = dirname(createRequire(import.meta.url).resolve('electron/package.json'));

export const ELECTRON_VERSION = (
  JSON.parse(readFileSync(join(electronPackage, 'package.json'), 'utf8')) as { version: string }
).version;

export interface Runtime {
  readonly folder: string;
  readonly executable: string;
}

function downloaded(): Runtime | undefined {
  const record = join(electronPackage, 'path.txt');
  if (!existsSync(record)) return undefined;
  const folder = join(electronPackage, 'dist');
  return { folder, executable: join(folder, readFileSync(record, 'utf8')) };
}

function inFolder(folder: string | undefined): Runtime | undefined {
  if (folder === undefined || !existsSync(join(folder, 'electron'))) return undefined;
  return { folder, executable: join(folder, 'electron') };
}

function obtain(cache: string): Runtime | undefined {
  console.error(`Downloading Electron ${ELECTRON_VERSION}…`);
  const download = spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
    encoding: 'utf8',
    timeout: 600_000,
  });
  if (downloaded()) return downloaded();
  console.error(`The download failed: ${download.stderr.split('\n')[0]}`);
  if (process.platform !== 'linux' || process.arch !== 'x64') return undefined;
  console.error('Assembling Electron from conda-forge and Debian packages instead…');
  assembleRuntime(cache, ELECTRON_VERSION);
  return inFolder(cache);
}

/** Finds the Electron binary, fetching it the first time. */
export function electronRuntime(): Runtime {
  const caches = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const cache = join(caches, 'kiln', `electron-${ELECTRON_VERSION}`);
  const runtime =
    inFolder(process.env.ELECTRON_OVERRIDE_DIST_PATH) ?? downloaded() ?? inFolder(cache) ?? obtain(cache);
  if (!runtime) {
    throw new Error(`No Electron ${ELECTRON_VERSION}. Unpack one and set ELECTRON_OVERRIDE_DIST_PATH.`);
  }
  if (process.platform === 'linux') installLibraries(runtime.executable);
  return runtime;
}

/** Chromium refuses to start its sandbox as root. Everybody else keeps it. */
export function sandboxFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** WebGL without a GPU. */
export const SOFTWARE_GL_FLAGS = ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'];
