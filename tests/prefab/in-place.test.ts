import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { at, chest, coin, instance, prefab, scene, setStat, stats, statsOf, type Saved } from './files';

const open = (entities: Saved[], files: Record<string, string> = {}): TestEditor =>
  TestEditor.with({
    'coin.prefab': coin(),
    'chest.prefab': chest(),
    'level.scene': scene(...entities),
    ...files,
  });
const box = { components: { 'sindri.shape': { fill: [1, 1, 1, 1] } } };

test('a nested prefab is edited where its turned, mirrored instance lies, and the breadcrumb leads back', async () => {
  const quarter = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
  const pose = { transform_3d: { position: [4, 0, 0], rotation: quarter, scale: [-2, 2, 1] } };
  const editor = open([instance('c', 'cart.prefab', {}, pose), { id: 'rock', ...at(-5), ...box }], {
    'cart.prefab': prefab(
      { id: 'cart', ...at(7, 7) },
      instance('lamp', 'lamp.prefab', {}, { parent: 'cart', ...at(1) }),
    ),
    'lamp.prefab': prefab({ id: 'lamp', ...at(3) }, { id: 'bulb', parent: 'lamp', ...at(0, 1), ...box }),
  });
  const { session } = editor;
  const ui = await editor.openWindow();
  await ui.select('c');
  await ui.press('p');
  expect(session.active.path).toBe('cart.prefab');
  await ui.select('lamp');
  await ui.press('p');
  expect(session.active.path).toBe('lamp.prefab');

  await ui.click([-5, 0]);
  expect(ui.selected).toEqual([]);
  // In the scene, the bulb is at 2, -2.
  await ui.drag([2, -2], [2, 2]);
  expect(ui.selected).toEqual(['bulb']);
  await ui.press('Shift+P');
  await ui.answer(undefined);
  expect(session.active.path).toBe('lamp.prefab');
  await ui.press('Shift+P');
  await ui.answer('save');
  expect(session.active.path).toBe('cart.prefab');
  await ui.press('Shift+P');
  expect([session.active.path, session.documentAt('cart.prefab'), ui.selected]).toEqual([
    'level.scene',
    undefined,
    ['c'],
  ]);
  const { world } = session.active;
  const [x, y] = world.worldTransform(world.require('c/lamp/bulb')).position;
  expect([x, y]).toEqual([expect.closeTo(2), expect.closeTo(2)]);
  expect(ui.stage.shown.scene.outlineOf(ui.stage.shown.world.require('c/lamp/bulb'))).toHaveLength(4);
});

test('Apply All on several instances is one step, and where they differ the last selected wins', async () => {
  const editor = open([
    instance('a', 'coin.prefab'),
    instance('b', 'coin.prefab'),
    instance('c', 'chest.prefab'),
  ]);
  await setStat(editor, 'a', 'speed', 2);
  await setStat(editor, 'a', 'worth', 7);
  await setStat(editor, 'b', 'speed', 3);
  await setStat(editor, 'c/lid', 'open', true);
  const before = editor.text();
  const ui = await editor.openWindow();
  await ui.select('a', 'c', 'b');
  await ui.run('Apply All Overrides');
  expect(statsOf(editor, 'c/loot')).toEqual({ speed: 3, worth: 7 });
  const kept = { overrides: { coin: stats({ speed: 2 }) } };
  expect(editor.text()).toBe(
    scene(instance('a', 'coin.prefab', kept), instance('b', 'coin.prefab'), instance('c', 'chest.prefab')),
  );
  expect(ui.notices.at(-1).message).toContain('Where the instances differ');
  await ui.press('Control+z');
  expect([editor.text(), editor.read('coin.prefab'), editor.read('chest.prefab')]).toEqual([
    before,
    coin(),
    chest(),
  ]);
});

test('an entity that one applied instance removes keeps the overrides that another has of it', async () => {
  const glowing = { overrides: { sparkle: stats({ glow: 5 }) } };
  const editor = open([
    instance('a', 'coin.prefab', { removed: ['sparkle'] }),
    instance('b', 'coin.prefab', glowing),
  ]);
  await editor.send('prefabs.apply', { instance: 'a', others: [{ instance: 'b' }] });
  expect(editor.text()).toBe(scene(instance('a', 'coin.prefab'), instance('b', 'coin.prefab', glowing)));
});

test('a variant takes over the overrides of an instance, which keeps its place and looks the same', async () => {
  const own = { overrides: { 'loot/sparkle': stats({ glow: 4 }) }, removed: ['lid'] };
  const editor = open([instance('c', 'chest.prefab', own, at(5)), instance('plain', 'chest.prefab')]);
  const before = editor.text();
  await editor.send('prefabs.variantFromInstance', { instance: 'c', path: 'rich.prefab' });
  expect(JSON.parse(editor.read('rich.prefab')).entities).toEqual([
    instance('chest', 'chest.prefab', own, { name: 'rich' }),
  ]);
  expect(editor.text()).toBe(
    scene(instance('c', 'rich.prefab', {}, at(5)), instance('plain', 'chest.prefab')),
  );
  expect(statsOf(editor, 'c/loot/sparkle')).toEqual({ glow: 4, size: 1 });
  editor.document.undo();
  expect(editor.text()).toBe(before);

  await expect(
    editor.send('prefabs.variantFromInstance', { instance: 'plain', path: 'same.prefab' }),
  ).rejects.toThrow('has no overrides');
  expect(editor.session.files.read('same.prefab')).toBeUndefined();
});
