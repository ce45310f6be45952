import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { KilnError } from '../../core/base/problem';
import { readSettings } from '../../core/project/settings';
import type { Welcome } from '../../core/protocol/features/shell';
import { appPath } from '../paths';
import { DiskFiles } from '../project/disk-files';

export const FIRST_EXAMPLE = 'platformer';
const EXAMPLES = appPath('resources/examples');

export function listExamples(): Welcome['examples'] {
  return fs
    .readdirSync(EXAMPLES, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name: id }) => {
      const { name = id, description = '' } = readSettings(new DiskFiles(join(EXAMPLES, id)));
      return { id, name, description };
    })
    .sort((a, b) => Number(b.id === FIRST_EXAMPLE) - Number(a.id === FIRST_EXAMPLE));
}

/** The user's own copy of an example, made the first time. Files are written anew, so that they are writable. */
export function exampleCopy(id: string, userData: string): string {
  if (!fs.readdirSync(EXAMPLES).includes(id))
    throw new KilnError('missing-file', `There is no example "${id}".`);
  const copy = join(userData, 'examples', id);
  if (fs.existsSync(copy)) return copy;
  const original = new DiskFiles(join(EXAMPLES, id));
  const draft = `${copy}.${process.pid}`;
  for (const path of original.list()) {
    fs.mkdirSync(dirname(join(draft, path)), { recursive: true });
    fs.writeFileSync(join(draft, path), original.read(path)!);
  }
  fs.renameSync(draft, copy);
  return copy;
}
