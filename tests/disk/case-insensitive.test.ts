import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { safeName } from '../../core/import/output';
import { nameFault } from '../../core/project';
import { locate } from '../../electron/project/locate';
import { documentText } from '../files/texts';
import { picture } from '../import/maps';
import { useCaseInsensitiveDisk } from '../support/case-insensitive';
import { TestEditor } from '../support/editor';

const COIN = documentText('prefab', [{ id: 'coin' }]);
const SHEET = '{ "format_version": 1, "grid": { "columns": 1, "rows": 1 } }';
const project = (more = {}) =>
  TestEditor.onDisk({
    'prefabs/coin.prefab': COIN,
    'gem.prefab': COIN,
    'old #1/aux.txt': '',
    ...more,
    'level.scene': documentText('scene', [{ id: 'c', prefab: { source: 'prefabs/coin.prefab' } }]),
  });
const BAD = ['aux', 'NUL.x', 'com1', 'a:b', 'why?', 'a#b', 'end.', 'end ', 'a\tb'];

describe.each(['sensitive', 'insensitive'])('on a case-%s disk', (disk) => {
  if (disk === 'insensitive') useCaseInsensitiveDisk();

  test.each([
    ['prefabs/coin.prefab', 'prefabs/Coin.prefab', 'prefabs/Coin.prefab'],
    ['prefabs', 'Prefabs', 'Prefabs/coin.prefab'],
  ])('%s is renamed to %s', async (from, to, file) => {
    const editor = project();
    await editor.send('assets.move', { from, to });
    const all = ['gem.prefab', 'level.scene', 'old #1/aux.txt', file].sort();
    expect(editor.files.list().sort()).toEqual(all);
    expect([...editor.session.index.paths].sort()).toEqual(all);
    expect([editor.read(file), editor.files.has('prefabs/coin.prefab')]).toEqual([COIN, false]);
    expect(editor.read('level.scene')).toContain(`"${file}"`);
  });

  test('a file never gets a second name', async () => {
    const editor = project();
    await expect(editor.send('files.create', { path: 'Prefabs/x.prefab' })).rejects.toThrow(
      '“prefabs” exists',
    );
    await expect(editor.send('files.create', { path: 'Level.scene' })).rejects.toThrow(
      '“level.scene” exists',
    );
    await expect(editor.send('files.open', { path: 'Level.scene' })).rejects.toThrow('no such file');
    for (const to of ['Prefabs/gem.prefab', 'prefabs/COIN.prefab'])
      await expect(editor.send('assets.move', { from: 'gem.prefab', to })).rejects.toThrow('exists already');
    expect(await editor.send('files.add', { folder: '', name: 'Gem.prefab', base64: '' })).toBe(
      'Gem 2.prefab',
    );
    expect(editor.read('gem.prefab')).toBe(COIN);
  });

  test('an import keeps to the rule, and puts its files in the folders that are there', async () => {
    const object = '<object name="a" width="8" height="8"/>';
    const map = `<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      <objectgroup><object id="1" template="box.tx"/></objectgroup></map>`;
    const editor = TestEditor.onDisk({
      'Prefabs/coin.prefab': COIN,
      'm.tmx': map,
      'box.tx': `<template>${object}</template>`,
    });
    const importAs = (scene) => editor.send('import.map', { map: 'm.tmx', scene, replace: false });
    await expect(importAs('aux.scene')).rejects.toThrow('for a device');
    await expect(importAs('PREFABS/a.scene')).rejects.toThrow('“Prefabs” exists');
    expect((await importAs('a.scene')).added).toEqual(['Prefabs/box.prefab']);
  });

  test('several files move together, or none does', async () => {
    const editor = project({ 'b/Gem.prefab': COIN, 'full/gem.prefab': COIN });
    const before = editor.files.list().sort();
    const move = (...also) => editor.send('assets.move', { from: 'prefabs', to: 'new/prefabs', also });
    await expect(move(['gem.prefab', 'full/gem.prefab'])).rejects.toThrow('already exists');
    await expect(move(['gem.prefab', 'new/gem.prefab'], ['b/Gem.prefab', 'new/Gem.prefab'])).rejects.toThrow(
      'the same name',
    );
    await expect(
      move(['gem.prefab', 'new/gem.prefab'], ['full/gem.prefab', 'new/gem.prefab']),
    ).rejects.toThrow('Two of them');
    await expect(move(['gem.prefab', 'prefabs/gem.prefab'])).rejects.toThrow('cannot move along');
    expect(editor.files.list().sort()).toEqual(before);
    await move(['level.scene', 'new/level.scene'], ['gem.prefab', 'new/gem.prefab']);
    expect(editor.files.list().filter((path) => path.startsWith('new/'))).toHaveLength(3);
    expect(editor.read('new/level.scene')).toContain('"prefabs/coin.prefab"');
  });

  test('new names must suit Windows, and old ones stay usable', async () => {
    const editor = project({ 'coin #2.png': picture(1, 1, () => [0, 0, 0, 255]) });
    for (const name of BAD) {
      await expect(editor.send('files.create', { path: `${name}/x.scene` })).rejects.toThrow(
        nameFault(name)!,
      );
      await expect(editor.send('assets.move', { from: 'prefabs', to: name })).rejects.toThrow(
        nameFault(name)!,
      );
      expect(nameFault(safeName(name))).toBeUndefined();
    }
    await expect(editor.send('files.write', { path: 'aux.txt', text: '' })).rejects.toThrow('for a device');
    await editor.send('files.write', { path: 'old #1/aux.txt', text: 'more' });
    await editor.send('files.write', { path: 'coin #2.sheet', text: SHEET });
    await editor.send('files.create', { path: 'old #1/auxiliary.scene' });
    await editor.send('assets.move', { from: 'old #1/aux.txt', to: 'prefabs/aux.txt' });
  });
});

describe('on a case-insensitive disk', async () => {
  useCaseInsensitiveDisk();

  test('a write in the wrong case replaces nothing, and a typed path finds the file', () => {
    const { files } = project();
    expect(fs.existsSync(join(files.root, 'GEM.prefab'))).toBe(true);
    expect(() => files.write([{ path: 'GEM.prefab', content: [] }])).toThrow('for "gem.prefab"');
    expect(locate(join(files.root, 'PREFABS/Coin.prefab'), files.root).file).toBe('prefabs/coin.prefab');
  });

  // The query makes each a new module, so that its tests are declared again here.
  for (const file of ['disk/disk-files', 'files/moving', 'files/recovery', 'files/saving', 'export/folder'])
    await import(/* @vite-ignore */ `${join(import.meta.dirname, '..', file)}.test.ts?insensitive`);
});
