import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import {
  electronPackage,
  electronVersion,
  FALLBACK_VERSION,
  fallbackServes,
  findRuntime,
  runtimeCache,
  type Runtime,
} from '../../electron/runtime';
import { assembleRuntime, installLibraries } from './debian';

export { launchFlags, sandboxFlags, SOFTWARE_GL_FLAGS } from '../../electron/runtime';

function obtain(): Runtime | undefined {
  console.error(`Downloading Electron ${electronVersion()}…`);
  const installer = join(electronPackage() ?? '', 'install.js');
  const download = spawnSync(process.execPath, [installer], { encoding: 'utf8', timeout: 600_000 });
  if (findRuntime()) return findRuntime();
  console.error(`The download failed: ${download.stderr.split('\n')[0]}`);
  if (process.platform !== 'linux' || process.arch !== 'x64' || !fallbackServes(electronVersion()))
    return undefined;
  console.error('Assembling Electron from conda-forge and Debian packages instead…');
  assembleRuntime(runtimeCache(), FALLBACK_VERSION);
  return findRuntime();
}

/** Finds the Electron binary, fetching it the first time. */
export function electronRuntime(): Runtime {
  const runtime = findRuntime() ?? obtain();
  if (!runtime) {
    throw new Error(`No Electron ${electronVersion()}. Unpack one and set ELECTRON_OVERRIDE_DIST_PATH.`);
  }
  if (process.platform === 'linux') installLibraries(runtime.executable);
  return runtime;
}
