import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

const packageRoot = findPackageRoot();

/** A file that ships with Kiln, such as `resources/examples` or `out/main/cli.js`, wherever it is installed. */
export function appPath(...parts: string[]): string {
  return join(packageRoot, ...parts);
}
