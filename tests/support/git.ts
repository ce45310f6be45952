import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { kiln, type CliResult } from './cli';
import { temporaryFolder, writeTree, type FileTree } from './folders';

const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };

export function git(cwd: string, ...args: string[]): CliResult {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  return spawnSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8' });
}

/** A new repository on the branch `main`, beside a branch `theirs` that is ready to be merged. */
export function divergedRepository(
  base: FileTree,
  ours: FileTree,
  theirs: FileTree,
  { driver = true } = {},
): string {
  const folder = temporaryFolder();
  const commit = (files: FileTree): void => {
    writeTree(folder, files);
    git(folder, 'add', '.');
    git(folder, 'commit', '--allow-empty', '-m', 'Edit');
  };
  git(folder, 'init', '-b', 'main');
  if (driver) kiln(['git-setup'], { cwd: folder, env });
  commit(base);
  git(folder, 'checkout', '-b', 'theirs');
  commit(theirs);
  git(folder, 'checkout', 'main');
  commit(ours);
  return folder;
}
