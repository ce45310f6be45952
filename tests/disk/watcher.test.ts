import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { DiskFiles } from '../../electron/project/disk-files';
import { ProjectWatcher } from '../../electron/project/watcher';
import { useCaseInsensitiveDisk } from '../support/case-insensitive';
import { temporaryFolder, writeTree, type FileTree } from '../support/folders';

interface Watched {
  readonly batches: string[][];
  readonly notices: string[];
  /** Waits until a listener that reads each hinted file has exactly this picture of the project. */
  sees(tree: FileTree): Promise<void>;
}

async function watchFolder(root: string, meanwhile?: () => void): Promise<Watched> {
  const files = new DiskFiles(root);
  const text = (path: string): string | undefined => files.read(path)?.toString();
  const picture = Object.fromEntries(files.list().map((path) => [path, text(path)]));
  const [batches, notices]: [string[][], string[]] = [[], []];
  const since = Date.now();
  meanwhile?.();
  const changed = (paths: string[]): void => {
    batches.push(paths);
    for (const path of paths) picture[path] = text(path);
  };
  const known = (): string[] => Object.keys(picture);
  const watcher = new ProjectWatcher(
    files,
    { known, changed, polling: () => notices.push('polling') },
    since,
  );
  onTestFinished(() => watcher.close());
  await watcher.ready;
  return { batches, notices, sees: (tree) => expect.poll(() => picture, { timeout: 30_000 }).toEqual(tree) };
}

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

test('D3: saves by rename, files in two halves and replaced folders end on the final content', async () => {
  const outer = temporaryFolder({ 'game/dir/a': '1', 'next/a': '4', 'next/b': 'b', 'other/dir/a': '6' });
  const root = join(outer, 'game');
  const { sees } = await watchFolder(root);

  fs.writeFileSync(join(root, 'dir/a~'), '2');
  fs.renameSync(join(root, 'dir/a~'), join(root, 'dir/a'));
  await sees({ 'dir/a': '2' });

  fs.writeFileSync(join(root, 'dir/a'), 'first half');
  await sees({ 'dir/a': 'first half' });
  fs.appendFileSync(join(root, 'dir/a'), ', second half');
  await sees({ 'dir/a': 'first half, second half' });

  fs.renameSync(join(root, 'dir'), join(outer, 'old'));
  fs.renameSync(join(outer, 'next'), join(root, 'dir'));
  await sees({ 'dir/a': '4', 'dir/b': 'b' });
  fs.writeFileSync(join(root, 'dir/a'), '5');
  await sees({ 'dir/a': '5', 'dir/b': 'b' });

  fs.rmSync(root, { recursive: true });
  await sees({});
  fs.renameSync(join(outer, 'other'), root);
  await sees({ 'dir/a': '6' });
  fs.writeFileSync(join(root, 'dir/a'), '7');
  await sees({ 'dir/a': '7' });
});

describe('on a case-insensitive disk', () => {
  useCaseInsensitiveDisk();

  test('what another program respells or writes in the wrong case keeps one name', async () => {
    const root = temporaryFolder({ 'dir/a': '1', hero: '2' });
    const { sees } = await watchFolder(root);
    fs.renameSync(join(root, 'hero'), join(root, 'Hero'));
    fs.renameSync(join(root, 'dir'), join(root, 'Dir'));
    await sees({ 'Dir/a': '1', Hero: '2' });
    fs.writeFileSync(join(root, 'DIR/A'), '3');
    await sees({ 'Dir/a': '3', Hero: '2' });
  });
});

test('a checkout that touches 500 files is one batch', async () => {
  const version = (text: string): FileTree =>
    Object.fromEntries(Array.from({ length: 500 }, (_, n) => [`dir-${n % 10}/${n}.prefab`, text]));
  const root = temporaryFolder(version('old'));
  const git = (...args: string[]): unknown =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: root,
    });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'old');
  writeTree(root, version('new'));
  git('commit', '-qam', 'new');
  const { sees, batches } = await watchFolder(root);
  git('checkout', '-q', 'HEAD~');
  await sees(version('old'));
  expect(batches.map((batch) => batch.length)).toEqual([500]);
});

test('changes made before watching began, and changes behind a link, are found', async () => {
  const root = temporaryFolder({ a: '1', b: '1' });
  fs.symlinkSync('a', join(root, 'link'));
  const { sees } = await watchFolder(root, () => {
    writeTree(root, { a: '2', c: '2' });
    fs.rmSync(join(root, 'b'));
  });
  await sees({ a: '2', link: '2', c: '2' });
});

test('with no watches left it says so and polls', async () => {
  vi.spyOn(fs, 'watch').mockImplementation(() => {
    throw Object.assign(new Error('System limit for number of file watchers reached'), { code: 'ENOSPC' });
  });
  syncBuiltinESMExports();
  const root = temporaryFolder({ 'dir/a': '1' });
  const { sees, notices } = await watchFolder(root);
  writeTree(root, { 'dir/a': 'changed', b: 'new' });
  await sees({ 'dir/a': 'changed', b: 'new' });
  expect(notices).toEqual(['polling']);
});
