import { describe, expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { at, chest, coin, instance, prefab, scene, stats, setStat, statsOf } from './files';

const glowing = { overrides: { sparkle: stats({ glow: 5 }) } };
const level = scene(instance('a', 'coin.prefab', glowing, at(1)), instance('b', 'coin.prefab'), {
  id: 'own',
  parent: 'a/sparkle',
});
const open = (files: Record<string, string> = {}): TestEditor =>
  TestEditor.with({ 'coin.prefab': coin(), 'level.scene': level, ...files });

describe('a changed prefab', () => {
  test('reaches every instance in every open document as one step, keeping overrides and handles', () => {
    const editor = open({ 'chest.prefab': chest(), 'other.scene': scene(instance('c', 'chest.prefab')) });
    const handle = editor.entity('a/sparkle').handle;
    editor.open('other.scene');
    editor.write('coin.prefab', coin({ speed: 2, glow: 3 }));
    expect([statsOf(editor, 'c/loot/sparkle'), editor.labels]).toEqual([
      { glow: 3, size: 1 },
      ['Reload coin.prefab'],
    ]);

    editor.open('level.scene');
    expect(['a', 'a/sparkle', 'b/sparkle'].map((id) => statsOf(editor, id))).toEqual([
      { speed: 2, worth: 1 },
      { glow: 5, size: 1 },
      { glow: 3, size: 1 },
    ]);
    expect([editor.labels, editor.document.dirty, editor.entity('a/sparkle').handle]).toEqual([
      ['Reload coin.prefab'],
      false,
      handle,
    ]);
    editor.checkLaws();
  });

  test('spreads from its own tab when it is saved, and not before', async () => {
    const editor = open();
    const { world } = editor;
    const speed = (): unknown => world.component(world.require('b'), 'game.stats');
    editor.open('coin.prefab');
    await setStat(editor, 'coin', 'speed', 4);
    expect(speed()).toMatchObject({ speed: 1 });
    await editor.save();
    expect(speed()).toMatchObject({ speed: 4 });
  });

  test('touches only its own instances, and adds no step if only its layout changed', () => {
    const editor = open({ 'level.scene': scene(instance('a', 'coin.prefab'), { id: 'plain' }) });
    editor.write('coin.prefab', coin().replaceAll('  ', '\t'));
    expect(editor.labels).toEqual([]);
    const tracker = editor.world.track();
    editor.write('coin.prefab', coin({ speed: 2 }));
    expect(tracker.take().map(({ after }) => after?.id)).toEqual(['a']);
  });

  test('waits for a drag to end', async () => {
    const editor = open();
    await editor.send('gesture.begin', {});
    await setStat(editor, 'b', 'worth', 7);
    editor.write('coin.prefab', coin({ speed: 2 }));
    expect(statsOf(editor, 'b')).toEqual({ speed: 1, worth: 7 });
    await editor.send('gesture.end', {});
    expect(statsOf(editor, 'b')).toEqual({ speed: 2, worth: 7 });
  });

  test('once undone is behind the file: Update is on offer, and Apply and Unpack are refused', async () => {
    const editor = open();
    editor.write('coin.prefab', coin({ speed: 2 }));
    editor.document.undo();
    editor.write('unrelated.prefab', coin());
    expect([statsOf(editor, 'b'), editor.placed[0].behind, editor.document.dirty]).toEqual([
      { speed: 1, worth: 1 },
      2,
      false,
    ]);
    await expect(editor.send('prefabs.apply', { instance: 'a' })).rejects.toThrow(/behind/);
    await expect(editor.send('prefabs.unpack', { instances: ['a'] })).rejects.toThrow(/behind/);
    expect(editor.text()).toBe(level);
    await editor.send('prefabs.update', {});
    expect([statsOf(editor, 'b'), editor.placed[0].behind]).toEqual([{ speed: 2, worth: 1 }, 0]);
  });

  test('P1: an override survives its entity being renamed and moved in the prefab', async () => {
    const editor = open();
    await setStat(editor, 'b/sparkle', 'size', 9);
    editor.open('coin.prefab');
    const holder = await editor.send('edit.add', { name: 'Holder' });
    await editor.send('edit.rename', { entities: ['sparkle'], name: 'Glint' });
    await editor.send('edit.reparent', { entities: ['sparkle'], parent: holder });
    await editor.save();
    editor.open('level.scene');
    expect(editor.entity('b/sparkle')).toMatchObject({
      name: 'Glint',
      parent: editor.entity(`b/${holder}`).handle,
    });
    expect(statsOf(editor, 'b/sparkle')).toEqual({ glow: 1, size: 9 });
  });

  const mishaps = [
    ['unparsable', '{ "format_version": 1, '],
    ['deleted', undefined],
    ['without the entity', prefab({ id: 'coin' })],
  ] as const;

  test.each(mishaps)('P2: %s while the scene is open, it loses no override', async (_, text) => {
    const editor = open();
    editor.write('coin.prefab', text);
    expect(editor.problems).not.toBe('');
    await editor
      .send('edit.add', { name: 'Extra' })
      .then((id) => editor.send('edit.delete', { entities: [id] }));
    expect(await editor.save()).toBe(level);
    editor.write('coin.prefab', coin({ speed: 2 }));
    expect([statsOf(editor, 'a/sparkle'), editor.problems]).toEqual([{ glow: 5, size: 1 }, '']);
    expect(editor.entity('own').parent).toBe(editor.entity('a/sparkle').handle);
    editor.checkLaws();
  });

  test('P2: one that is named .prefab.json heals too', () => {
    const editor = TestEditor.with({ 'level.scene': level.replaceAll('coin.prefab', 'coin.prefab.json') });
    editor.write('coin.prefab.json', coin());
    expect([statsOf(editor, 'a/sparkle'), editor.problems]).toEqual([{ glow: 5, size: 1 }, '']);
  });

  test.each(mishaps)('P2: %s before the scene opens, it saves unchanged and heals', (_, text) => {
    const editor = TestEditor.with({
      'level.scene': level,
      ...(text !== undefined && { 'coin.prefab': text }),
    });
    expect([editor.world.size, editor.text()]).toEqual([3, level]);
    editor.write('coin.prefab', coin());
    expect([statsOf(editor, 'a/sparkle'), editor.entity('a').link?.problem, editor.document.dirty]).toEqual([
      { glow: 5, size: 1 },
      undefined,
      false,
    ]);
    expect(editor.entity('own').parent).toBe(editor.entity('a/sparkle').handle);
  });

  test('that breaks keeps its last good version on show, and says so', () => {
    const editor = open();
    editor.write('coin.prefab', coin().slice(0, 80));
    expect([editor.world.size, editor.labels]).toEqual([5, []]);
    expect(editor.session.problems).toMatchObject([
      { file: 'coin.prefab', message: expect.stringContaining('last good version') },
    ]);
  });

  test('that is missing inside another leaves the rest of that one', () => {
    const editor = TestEditor.with({
      'chest.prefab': chest(),
      'level.scene': scene(instance('c', 'chest.prefab')),
    });
    expect(editor.world.entities().map(({ id, link }) => [id, link?.problem])).toEqual([
      ['c', undefined],
      ['c/lid', undefined],
      ['c/loot', 'The prefab "coin.prefab" is missing.'],
    ]);
  });

  test('P3: an override stays when the prefab comes to agree with it', async () => {
    const editor = open();
    await setStat(editor, 'b', 'speed', 5);
    editor.write('coin.prefab', coin({ speed: 5 }));
    const saved = await editor.save();
    editor.write('coin.prefab', coin({ speed: 9 }));
    expect([statsOf(editor, 'a'), statsOf(editor, 'b')]).toMatchObject([{ speed: 9 }, { speed: 5 }]);
    expect(statsOf(open({ 'level.scene': saved, 'coin.prefab': coin({ speed: 9 }) }), 'b')).toMatchObject({
      speed: 5,
    });
  });

  test('P4: two levels down, it leaves no phantom override', async () => {
    const saved = scene(instance('r', 'room.prefab', { overrides: { 'chest/lid': stats({ open: true }) } }));
    const room = prefab({ id: 'room' }, instance('chest', 'chest.prefab', {}, { parent: 'room' }));
    const editor = open({ 'level.scene': saved, 'room.prefab': room, 'chest.prefab': chest() });
    editor.write('coin.prefab', prefab({ id: 'coin', name: 'New', ...at(3) }, { id: 'rim', parent: 'coin' }));
    expect([editor.entity('r/chest/loot').name, editor.world.find('r/chest/loot/sparkle')]).toEqual([
      'New',
      undefined,
    ]);
    expect(editor.text()).toBe(saved);
  });

  test('D1: it leaves the five undo steps before it', async () => {
    const editor = open();
    for (let worth = 2; worth <= 6; worth++) await setStat(editor, 'b', 'worth', worth);
    editor.write('coin.prefab', coin({ speed: 2 }));
    for (let worth = 6; worth >= 1; worth--) {
      editor.document.undo();
      expect(statsOf(editor, 'b')).toEqual({ speed: 1, worth });
    }
    expect([editor.document.dirty, editor.text()]).toEqual([false, level]);
  });
});
