import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { DiskFiles } from '../../electron/project/disk-files';
import { fromRoot } from '../../scripts/root';
import { documentText } from '../play/support';
import { kiln } from '../support/cli';
import { temporaryFolder, writeTree } from '../support/folders';

const PLATFORMER = fromRoot('resources/examples/platformer/level.scene');
const scene = (texture: string): string =>
  documentText([{ id: 'a', components: { 'sindri.sprite': { texture } } }]);
const list = (folder: string): string[] => new DiskFiles(folder).list().sort();
const contents = (folder: string): unknown =>
  list(folder).map((path) => [path, fs.readFileSync(join(folder, path), 'base64')]);

it('writes the same bytes each time, into a folder that validates and has no builder code', () => {
  const [first, second] = [join(temporaryFolder(), 'new/game'), temporaryFolder()];
  for (const out of [first, second, second]) {
    expect(kiln(['export', PLATFORMER, '--out', out, '--web'])).toMatchObject({ status: 0, stderr: '' });
  }
  expect(contents(first)).toEqual(contents(second));
  expect(list(first)).toEqual(
    expect.arrayContaining(['index.html', 'level.scene', 'prefabs/coin.prefab', 'art/coin.sheet']),
  );
  expect(list(first).filter((path) => /^builders|kiln\.json/.test(path))).toEqual([]);
  expect(kiln(['validate', '.'], { cwd: first }).status).toBe(0);
}, 60_000);

it('fails by name on a missing file, and leaves no folder', () => {
  const cwd = temporaryFolder({ 'level.scene': scene('art/gone.png') });
  const { status, stderr } = kiln(['export', 'level.scene', '--out', 'dist/game'], { cwd });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^level\.scene:\d+:\d+: The image "art\/gone\.png" is missing/);
  expect(fs.readdirSync(cwd)).toEqual(['level.scene']);
});

it('replaces an earlier export without leaving what is no longer used, and keeps it if the next one fails', () => {
  const cwd = temporaryFolder({ 'level.scene': scene('old/a.png'), 'old/a.png': 'a', 'b.png': 'b' });
  const out = temporaryFolder({ '.nojekyll': '' });
  const run = (...more: string[]): number | null =>
    kiln(['export', 'level.scene', '--out', out, ...more], { cwd }).status;
  expect(run('--web')).toBe(0);
  writeTree(cwd, { 'level.scene': scene('b.png') });
  expect(run()).toBe(0);
  expect(fs.readdirSync(out).sort()).toEqual(['.kiln-export.json', '.nojekyll', 'b.png', 'level.scene']);
  const before = contents(out);
  writeTree(cwd, { 'level.scene': scene('gone.png') });
  expect(run()).toBe(1);
  expect(contents(out)).toEqual(before);
}, 60_000);

it.each([
  ['.', /project itself/],
  ['notes', /"todo.txt" there is not from an export.*--force/],
  ['a.png', /it is a file/],
])('refuses --out %s', (out, message) => {
  const cwd = temporaryFolder({ 'level.scene': scene('a.png'), 'a.png': 'a', 'notes/todo.txt': 'keep' });
  const before = contents(cwd);
  expect(kiln(['export', 'level.scene', '--out', out], { cwd })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(message),
  });
  expect(contents(cwd)).toEqual(before);
});

it('takes any folder with --force, and says where the files in the way went', () => {
  const cwd = temporaryFolder({ 'level.scene': scene('a.png'), 'a.png': 'a', 'out/a.png': 'theirs' });
  expect(kiln(['export', 'level.scene', '--out', 'out', '--force'], { cwd }).stdout).toContain(
    '.kiln-replaced',
  );
  expect(fs.readFileSync(join(cwd, 'out/.kiln-replaced/1/a.png'), 'utf8')).toBe('theirs');
});

it('takes nothing from outside the project through a link', () => {
  const outside = temporaryFolder({ 'secret.png': 'secret' });
  const cwd = temporaryFolder({ 'level.scene': scene('a.png') });
  fs.symlinkSync(join(outside, 'secret.png'), join(cwd, 'a.png'));
  expect(kiln(['export', 'level.scene', '--out', 'out'], { cwd }).status).toBe(1);
  expect(fs.existsSync(join(cwd, 'out'))).toBe(false);
});

it('writes a name into the page as text', () => {
  const name = '<img src=x> & été #1.scene';
  const cwd = temporaryFolder({ [name]: documentText([{ id: '</script>' }]) });
  expect(kiln(['export', name, '--out', 'out', '--web'], { cwd }).status).toBe(0);
  expect(fs.readFileSync(join(cwd, 'out/index.html'), 'utf8')).toContain(
    '<title>&#60;img src=x&#62; &#38; été #1</title>',
  );
});
