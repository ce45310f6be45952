import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';

const ONE_PATH = [
  'stat',
  'lstat',
  'exists',
  'readdir',
  'readFile',
  'writeFile',
  'open',
  'mkdir',
  'rmdir',
  'rm',
  'unlink',
  'readlink',
  'chmod',
  'access',
];

/** For the tests of the enclosing suite, the temporary folder keeps letter case but ignores it, as NTFS and APFS do. */
export function useCaseInsensitiveDisk(): void {
  const real = { ...fs };
  const top = real.realpathSync(tmpdir());
  const onDisk = (path) => {
    if (typeof path !== 'string' || !path.startsWith(`${top}/`)) return path;
    try {
      if (real.lstatSync(path, { throwIfNoEntry: false })) return path;
      const [folder, name] = [onDisk(dirname(path)), basename(path)];
      const names = real.existsSync(folder) ? real.readdirSync(folder) : [];
      return join(folder, names.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
    } catch {
      return path;
    }
  };
  const layer = {
    ...Object.fromEntries(
      ONE_PATH.map((name) => [`${name}Sync`, (path, ...rest) => real[`${name}Sync`](onDisk(path), ...rest)]),
    ),
    linkSync: (from, to) => real.linkSync(onDisk(from), onDisk(to)),
    copyFileSync: (from, to, mode) => real.copyFileSync(onDisk(from), onDisk(to), mode),
    realpathSync: Object.assign((path) => real.realpathSync(onDisk(path)), {
      native: (path) => real.realpathSync.native(onDisk(path)),
    }),
    renameSync(from, to) {
      const [source, target] = [onDisk(from), onDisk(to)];
      real.renameSync(source, source === target ? join(dirname(target), basename(to)) : target);
    },
  };
  const install = (functions) => {
    for (const name of Object.keys(layer)) fs[name] = functions[name];
    syncBuiltinESMExports();
  };
  beforeAll(() => install(layer));
  afterAll(() => install(real));
}
