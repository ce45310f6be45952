import { describe, expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { chest, coin, instance, prefab, scene, stats, statsOf } from './files';

describe('a prefab that goes while its scene is open', () => {
  const level = scene(instance('a', 'chest.prefab'), instance('b', 'chest.prefab'));
  const open = (): TestEditor =>
    TestEditor.with({ 'coin.prefab': coin(), 'chest.prefab': chest(), 'level.scene': level });

  test('P2: is named, however deep, and can be written again from what the scene shows', async () => {
    const editor = open();
    editor.write('coin.prefab', undefined);
    expect(editor.placed).toMatchObject([
      { lastGood: { instances: 2, culprit: 'coin.prefab', deleted: true } },
    ]);
    expect(editor.problems).toContain('"coin.prefab" is missing. It is placed in "chest.prefab".');
    expect(await editor.send('prefabs.restore', {})).toEqual(['coin.prefab']);
    expect([editor.files.text('coin.prefab'), editor.problems, editor.labels]).toEqual([coin(), '', []]);
  });

  test('a broken one is never replaced', async () => {
    const editor = open();
    editor.write('coin.prefab', '{');
    expect(editor.placed).toMatchObject([{ lastGood: { deleted: false } }]);
    await expect(editor.send('prefabs.restore', {})).rejects.toThrow('no deleted prefab');
    expect(editor.files.text('coin.prefab')).toBe('{');
  });
});

test('a source in the wrong letter case is found, with a warning', () => {
  const editor = TestEditor.with({
    'coin.prefab': coin(),
    'level.scene': scene(instance('a', 'Coin.prefab')),
  });
  expect(statsOf(editor, 'a')).toEqual({ speed: 1, worth: 1 });
  expect(editor.problems).toContain('"Coin.prefab" differs in letter case');
});

test.each([false, true])('a variant with an id of its base unpacks (completely: %s)', async (completely) => {
  const follows = (target: string): object => ({
    components: { 'sindri.camera.behavior': { follow: { target } } },
  });
  const level = scene(
    instance('a', 'gold.prefab', { overrides: { 'gold/sparkle': stats({ glow: 7 }) } }),
    { id: 'own', parent: 'a/sparkle', ...follows('a/sparkle') },
    { id: 'base', parent: 'a/gold/sparkle', ...follows('a/gold/sparkle') },
  );
  const editor = TestEditor.with({
    'coin.prefab': coin(),
    'gold.prefab': prefab(instance('gold', 'coin.prefab'), { id: 'sparkle', name: 'Extra', parent: 'gold' }),
    'level.scene': level,
  });
  await editor.send('prefabs.unpack', { instances: ['a'], completely });
  const [own, base] = ['own', 'base'].map((id) => editor.world.get(editor.entity(id).parent!));
  expect([own.name, own.link, base.id]).toEqual(['Extra', undefined, 'a/sparkle']);
  expect(statsOf(editor, 'a/sparkle')).toEqual({ glow: 7, size: 1 });
  expect(editor.entity('own')).toMatchObject(follows(own.id!));
  expect(editor.entity('base')).toMatchObject(follows('a/sparkle'));
  editor.checkLaws();
  editor.document.undo();
  expect(editor.text()).toBe(level);
});

test("unpacking a variant makes no override of its base's own references", async () => {
  const follows = { components: { 'sindri.camera.behavior': { follow: { target: 'sparkle' } } } };
  const editor = TestEditor.with({
    'coin.prefab': prefab({ id: 'coin', ...follows }, { id: 'sparkle', parent: 'coin' }),
    'gold.prefab': prefab(instance('gold', 'coin.prefab')),
    'level.scene': scene(instance('a', 'gold.prefab')),
  });
  await editor.send('prefabs.unpack', { instances: ['a'] });
  expect(editor.text()).toBe(scene(instance('a', 'coin.prefab')));
});
