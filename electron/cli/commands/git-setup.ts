import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { KilnError } from '../../../core/base/problem';
import { writeFileAtomically } from '../../project/atomic-write';
import { realPath } from '../../project/locate';
import { defineCommand } from '../command';

const ATTRIBUTES = ['*.scene', '*.scene.json', '*.prefab'].map((pattern) => `${pattern} merge=kiln`);

export default defineCommand({
  name: 'git-setup',
  summary: 'Makes git merge scenes and prefabs with kiln merge, in this repository',
  operands: ['[folder]'],
  run(call) {
    const top = git(call.args[0] ?? '.', 'rev-parse', '--show-toplevel');
    git(top, 'config', 'merge.kiln.name', 'Kiln scenes and prefabs');
    git(top, 'config', 'merge.kiln.driver', `${thisProgram()} merge %O %A %B --path=%P`);

    const path = join(top, '.gitattributes');
    const text = fs.existsSync(path) ? fs.readFileSync(path, 'utf8') : '';
    const lines = text.split(/\r?\n/);
    const missing = ATTRIBUTES.filter((line) => !lines.includes(line));
    if (missing.length > 0) {
      writeFileAtomically(path, `${text}${lines.at(-1) === '' ? '' : '\n'}${missing.join('\n')}\n`);
    }
    call.print(`Git now merges scenes and prefabs in ${top} with Kiln.\n`);
    if (missing.length > 0)
      call.print('Commit .gitattributes, and run this command once in each other clone.\n');
  },
});

/** By its full path, since a git client with a window often has another PATH. */
function thisProgram(): string {
  const quoted = [process.execPath, realPath(process.argv[1])].map(
    (path) => `'${path.replaceAll("'", "'\\''")}'`,
  );
  return `${process.versions.electron ? 'ELECTRON_RUN_AS_NODE=1 ' : ''}${quoted.join(' ').replaceAll('%', '%%')}`;
}

function git(folder: string, ...args: string[]): string {
  const { status, stdout, stderr, error } = spawnSync('git', ['-C', folder, ...args], { encoding: 'utf8' });
  if (status !== 0) throw new KilnError('git', `git ${args[0]} failed: ${error?.message ?? stderr.trim()}`);
  return stdout.replace(/\r?\n$/, '');
}
