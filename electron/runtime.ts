import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { KilnError } from '../core/base/problem';
import { appPath } from './paths';

export interface Runtime {
  readonly folder: string;
  readonly executable: string;
}

export function electronVersion(): string {
  const manifest = readFileSync(appPath('package.json'), 'utf8');
  return (JSON.parse(manifest) as { devDependencies: { electron: string } }).devDependencies.electron;
}

/** What is assembled where Electron's download fails. It stands in for any version of its major. */
export const FALLBACK_VERSION = '41.1.0';

export function fallbackServes(version: string): boolean {
  return parseInt(version) === parseInt(FALLBACK_VERSION);
}

/** Where a runtime that was assembled on this machine is kept. */
export function runtimeCache(): string {
  return join(
    process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'),
    'kiln',
    `electron-${FALLBACK_VERSION}`,
  );
}

/** The folder of the `electron` npm package, if it is installed. */
export function electronPackage(): string | undefined {
  try {
    return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
  } catch {
    return undefined;
  }
}

function downloaded(): Runtime | undefined {
  const home = electronPackage();
  if (home === undefined || !existsSync(join(home, 'path.txt'))) return undefined;
  const folder = join(home, 'dist');
  return { folder, executable: join(folder, readFileSync(join(home, 'path.txt'), 'utf8')) };
}

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  win32: 'electron.exe',
  darwin: 'Electron.app/Contents/MacOS/Electron',
};

export function runtimeIn(folder: string | undefined, platform = process.platform): Runtime | undefined {
  if (folder === undefined) return undefined;
  const executable = join(folder, EXECUTABLES[platform] ?? 'electron');
  return existsSync(executable) ? { folder, executable } : undefined;
}

/** An Electron binary that is already on this machine. */
export function findRuntime(): Runtime | undefined {
  return (
    runtimeIn(process.env.ELECTRON_OVERRIDE_DIST_PATH) ??
    downloaded() ??
    (fallbackServes(electronVersion()) ? runtimeIn(runtimeCache()) : undefined)
  );
}

/** The program to run and its first arguments. `need` is what a refusal names. */
export function findEditor(need: string): string[] {
  if (process.env.KILN_APP) return [process.env.KILN_APP];
  // The packaged app runs its command line on its own binary.
  if (process.versions.electron) return [process.execPath];
  const runtime = findRuntime();
  if (runtime) return [runtime.executable, appPath()];
  throw new KilnError(
    'no-editor',
    `${need} needs Electron. Run "npm install electron@${electronVersion()}" beside Kiln ("npm start" in its checkout), or set KILN_APP to the installed app.`,
  );
}

/** WebGL without a GPU. The rest of the page is composited without it, which halves the time to start. */
export const SOFTWARE_GL_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-gpu-compositing',
];

/** Chromium refuses to start its sandbox as root. Everybody else keeps it. */
export function sandboxFlags(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/** What the editor needs to start on this machine. */
export function launchFlags(): string[] {
  const hasGpu = process.platform !== 'linux' || existsSync('/dev/dri') || existsSync('/dev/nvidiactl');
  return [...sandboxFlags(), ...(hasGpu ? [] : SOFTWARE_GL_FLAGS)];
}
