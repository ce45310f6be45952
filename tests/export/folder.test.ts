import fs from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeExport } from '../../electron/export/folder';
import { gameExport } from '../../electron/export/page';
import { DiskFiles } from '../../electron/project/disk-files';
import { temporaryFolder, writeTree } from '../support/folders';

const bytesOf = (files: Record<string, string>) =>
  new Map(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]));
const run = (folder: string, files: Record<string, string>, { name = 'level.scene', force = false } = {}) =>
  writeExport({ name, files: bytesOf(files) }, { folder, projectRoot: temporaryFolder(), force });
const contents = (folder: string) =>
  Object.fromEntries(
    new DiskFiles(folder)
      .list()
      .filter((path) => path !== '.kiln-export.json')
      .map((path) => [path, fs.readFileSync(join(folder, path), 'utf8')]),
  );

test('a scene of the same name is no proof, and force deletes nothing', () => {
  const theirs = { 'level.scene': 'by hand', 'art/a.png': 'drawn' };
  const folder = temporaryFolder(theirs);
  expect(() => run(folder, { 'level.scene': '1' })).toThrow('"level.scene" there is not from an export');
  expect(contents(folder)).toEqual(theirs);
  run(folder, { 'level.scene': '1' }, { force: true });
  run(folder, { 'level.scene': '2' });
  expect(contents(folder)).toEqual({
    ...theirs,
    'level.scene': '2',
    '.kiln-replaced/1/level.scene': 'by hand',
  });
});

test('an exported file that was edited since is neither replaced nor deleted', () => {
  const folder = temporaryFolder();
  run(folder, { a: '1', b: '1', c: '1' });
  writeTree(folder, { b: 'edited' });
  expect(() => run(folder, { a: '2', b: '2' })).toThrow('"b" there has been changed since');
  run(folder, { a: '2' });
  expect(contents(folder)).toEqual({ a: '2', b: 'edited' });
});

test('exports share a folder, and a file goes with the last that needs it', () => {
  const folder = temporaryFolder();
  run(folder, { a: '1', art: '1' }, { name: 'a' });
  run(folder, { b: '1', art: '2' }, { name: 'b' });
  run(folder, { b: '2' }, { name: 'b' });
  expect(Object.keys(contents(folder)).sort()).toEqual(['a', 'art', 'b']);
  run(folder, { a: '2' }, { name: 'a' });
  expect(contents(folder)).toEqual({ a: '2', b: '2' });
});

test('files and folders whose letter case has changed are replaced under their new names', () => {
  const folder = temporaryFolder();
  run(folder, { 'art/hero.png': '1', 'art/b.png': '1', level: '1' });
  const renamed = { 'Art/Hero.png': '1', 'Art/b.png': '2', Level: '2' };
  run(folder, renamed);
  expect(contents(folder)).toEqual(renamed);
});

test('an export with no record is taken if its page vouches for it, or nothing in it would change', () => {
  const files = { 'level.scene': '1', 'old.png': '1' };
  const web = temporaryFolder(
    Object.fromEntries(
      gameExport({ scene: 'level.scene', files: bytesOf(files), problems: [] }, 'web').files,
    ),
  );
  run(web, { 'level.scene': '2' });
  expect(contents(web)).toEqual({ 'level.scene': '2' });
  expect(run(temporaryFolder(files), files)).toEqual({ files: 2 });
});
