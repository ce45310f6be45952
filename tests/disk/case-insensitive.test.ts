import fs from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { safeName } from '../../core/import/output';
import { nameFault } from '../../core/project';
import { locate } from '../../electron/project/locate';
import { documentText } from '../files/texts';
import { useCaseInsensitiveDisk } from '../support/case-insensitive';
import { TestEditor } from '../support/editor';

const COIN = documentText('prefab', [{ id: 'coin' }]);
const project = () =>
  TestEditor.onDisk({
    'prefabs/coin.prefab': COIN,
    'gem.prefab': COIN,
    'old #1/aux.txt': '',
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

  test('new names must suit Windows, and old ones stay usable', async () => {
    const editor = project();
    for (const name of BAD) {
      await expect(editor.send('files.create', { path: `${name}/x.scene` })).rejects.toThrow(
        nameFault(name)!,
      );
      await expect(editor.send('assets.move', { from: 'prefabs', to: name })).rejects.toThrow(
        nameFault(name)!,
      );
      expect(nameFault(safeName(name))).toBeUndefined();
    }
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
  for (const file of ['disk/disk-files', 'files/moving', 'files/saving'])
    await import(/* @vite-ignore */ `${join(import.meta.dirname, '..', file)}.test.ts?insensitive`);
});
