import { describe, expect, test } from 'vitest';
import type { FieldPath } from '../../core/fields';
import { pose } from '../support/worlds';
import { TestEditor } from '../support/editor';
import { at, chest, coin, instance, prefab, scene, stats, type Saved, setStat, statsOf } from './files';

const field = (...path: string[]): FieldPath => ({ kind: 'component', key: 'game.stats', path });
const follows = (target: string): object => ({
  components: { 'sindri.camera.behavior': { follow: { target } } },
});
const saved = (text: string | undefined): Saved[] => JSON.parse(text!).entities;

function open(entities: Saved[], files: Record<string, string> = {}): TestEditor {
  return TestEditor.with({
    'coin.prefab': coin(),
    'chest.prefab': chest(),
    'level.scene': scene(...entities),
    ...files,
  });
}

describe('a hand edit of an instance', () => {
  test('is saved as the smallest override', async () => {
    const editor = open([instance('c', 'chest.prefab')]);
    await setStat(editor, 'c/loot/sparkle', 'glow', 3);
    await editor.send('edit.rename', { entities: ['c'], name: 'Mine' });
    await editor.send('edit.setTransforms', { transforms: [{ entity: 'c/loot', transform: pose(2) }] });
    await editor.send('edit.setFlag', { entities: ['c/loot'], flag: 'hidden', value: true });
    await editor.send('edit.delete', { entities: ['c/lid'] });
    const overrides = { 'loot/sparkle': stats({ glow: 3 }), loot: { ...at(2), editor: { hidden: true } } };
    expect(editor.text()).toBe(
      scene(instance('c', 'chest.prefab', { overrides, removed: ['lid'] }, { name: 'Mine' })),
    );
  });

  test("stays an override when it is typed back to the prefab's value", async () => {
    const editor = open([instance('a', 'coin.prefab')]);
    await setStat(editor, 'a', 'speed', 5);
    await setStat(editor, 'a', 'speed', 1);
    expect(editor.text()).toBe(
      scene(instance('a', 'coin.prefab', { overrides: { coin: stats({ speed: 1 }) } })),
    );
  });

  test('enables a root that the prefab disables', async () => {
    const editor = open([instance('a', 'off.prefab')], { 'off.prefab': prefab({ id: 'r', disabled: true }) });
    await editor.send('edit.setFlag', { entities: ['a'], flag: 'disabled', value: false });
    expect(editor.text()).toBe(scene(instance('a', 'off.prefab', { overrides: { r: { disabled: false } } })));
  });

  test('says so when it sets a null, and shows what will be read back', async () => {
    const editor = open([instance('a', 'coin.prefab')]);
    await setStat(editor, 'a', 'speed', null);
    expect([statsOf(editor, 'a'), editor.notices]).toEqual([
      { worth: 1 },
      [expect.stringMatching(/game.stats.speed to null/)],
    ]);
  });

  test('cannot move an inner entity to another parent, or give a placeholder components', async () => {
    const editor = open([instance('c', 'chest.prefab'), instance('gone', 'gone.prefab')]);
    const reparent = (): void =>
      editor.document.edit({ label: 'Move' }, (tx) =>
        tx.setParent(editor.entity('c/lid').handle, editor.entity('c/loot').handle),
      );
    expect(reparent).toThrow(/unpack/);
    await expect(setStat(editor, 'gone', 'speed', 1)).rejects.toThrow(/did not load/);
    expect(editor.labels).toEqual([]);
  });

  test('P6: a duplicate keeps the overrides, and a reference into the instance follows the copy', async () => {
    const reference = { overrides: { sparkle: stats({ glow: 5 }) } };
    const editor = open([instance('a', 'coin.prefab', reference), { id: 'camera', ...follows('a/sparkle') }]);
    const [copy, camera] = await editor.send('edit.duplicate', { entities: ['a', 'camera'] });
    expect(statsOf(editor, `${copy}/sparkle`)).toEqual({ glow: 5, size: 1 });
    expect(editor.entity(camera)).toMatchObject(follows(`${copy}/sparkle`));
  });
});

test('a nested instance duplicated out of its outer one stays linked, and looks the same', async () => {
  const files = { 'chest.prefab': chest({ overrides: { sparkle: stats({ glow: 3 }) } }) };
  const editor = open([instance('c', 'chest.prefab', { overrides: { loot: stats({ speed: 2 }) } })], files);
  const [id] = await editor.send('edit.duplicate', { entities: ['c/loot'] });
  const overrides = { coin: stats({ speed: 2 }), sparkle: stats({ glow: 3 }) };
  expect(saved(editor.text()).slice(1)).toEqual([
    instance(id, 'coin.prefab', { overrides }, { parent: 'c' }),
  ]);
});

describe('placing', () => {
  test('puts an instance at a world position', async () => {
    const editor = open([{ id: 'group', ...at(10) }]);
    const { id } = await editor.send('prefabs.place', {
      path: 'coin.prefab',
      position: [4, 2, 0],
      parent: 'group',
    });
    expect(saved(editor.text())[0]).toMatchObject({
      id,
      parent: 'group',
      ...at(-6, 2),
      prefab: { source: 'coin.prefab' },
    });
  });

  test('in a prefab goes under its root, and never closes a loop', async () => {
    const editor = open([]);
    editor.open('chest.prefab');
    const { id } = await editor.send('prefabs.place', { path: 'coin.prefab' });
    expect(editor.entity(id).parent).toBe(editor.entity('chest').handle);
    editor.open('coin.prefab');
    await expect(editor.send('prefabs.place', { path: 'chest.prefab' })).rejects.toThrow(
      'coin.prefab → chest.prefab → coin.prefab',
    );
  });
});

describe('the overrides list and Revert', () => {
  const overrides = {
    loot: stats({ speed: 5, worth: 2 }),
    'loot/sparkle': { name: 'Glint' },
    gone: stats({ a: 1 }),
  };
  const entities = [
    instance('c', 'chest.prefab', { overrides, removed: ['lid'] }, at(3)),
    { id: 'own', parent: 'c/loot' },
  ];

  test("lists each field with the prefab's value, removed entities, stale overrides and added entities", async () => {
    const report = await open(entities).send('prefabs.describe', { instance: 'c' });
    expect(report.added).toEqual(['own']);
    expect(report.overrides).toMatchObject([
      { key: 'chest', field: { kind: 'transform', part: 'position' }, placement: true },
      { key: 'lid', field: { kind: 'removed' } },
      {
        entity: 'c/loot',
        field: field('speed'),
        prefabValue: '1',
        value: '5',
        receivers: ['chest.prefab', 'coin.prefab'],
      },
      { entity: 'c/loot', field: field('worth') },
      { label: 'Sparkle', field: { kind: 'name' }, value: 'Glint' },
      { key: 'gone', stale: true, receivers: [] },
    ]);
  });

  test('takes one field, one component, or all but the placement and what has no target', async () => {
    const editor = open(entities);
    await editor.send('prefabs.revert', { scopes: [{ instance: 'c', key: 'loot', field: field('speed') }] });
    expect(statsOf(editor, 'c/loot')).toEqual({ speed: 1, worth: 2 });
    await editor.send('prefabs.revert', { scopes: [{ instance: 'c', key: 'loot', field: field() }] });
    expect([statsOf(editor, 'c/loot'), editor.entity('c/loot/sparkle').name]).toEqual([
      { speed: 1, worth: 1 },
      'Glint',
    ]);
    await editor.send('prefabs.revert', { scopes: [{ instance: 'c' }] });
    expect(editor.text()).toBe(
      scene(instance('c', 'chest.prefab', { overrides: { gone: overrides.gone } }, at(3)), entities[1]),
    );
    await editor.send('prefabs.revert', { scopes: [{ instance: 'c', key: 'gone' }] });
    expect([editor.text(), editor.problems]).toEqual([
      scene(instance('c', 'chest.prefab', {}, at(3)), entities[1]),
      '',
    ]);
  });

  test('restores a removed entity with the overrides it had', async () => {
    const editor = open([instance('a', 'coin.prefab')]);
    await setStat(editor, 'a/sparkle', 'glow', 4);
    await editor.send('edit.delete', { entities: ['a/sparkle'] });
    await editor.send('prefabs.revert', {
      scopes: [{ instance: 'a', key: 'sparkle', field: { kind: 'removed' } }],
    });
    expect(statsOf(editor, 'a/sparkle')).toEqual({ glow: 4, size: 1 });
  });
});

describe('Apply', () => {
  const overrides = { 'loot/sparkle': stats({ glow: 5, size: 2 }), lid: stats({ open: true }) };
  const entities = [
    instance('c', 'chest.prefab', { overrides }),
    instance('d', 'chest.prefab'),
    instance('loose', 'coin.prefab'),
  ];
  const glow = { instance: 'c', key: 'loot/sparkle', field: field('glow') };
  const rest = scene(
    instance('c', 'chest.prefab', { overrides: { ...overrides, 'loot/sparkle': stats({ size: 2 }) } }),
    ...entities.slice(1),
  );
  const glows = (editor: TestEditor): unknown =>
    ['c/loot/sparkle', 'd/loot/sparkle', 'loose/sparkle'].map((id) => statsOf(editor, id));

  test('P5: one field goes to the outer prefab, as an override there', async () => {
    const editor = open(entities);
    await editor.send('prefabs.apply', { ...glow, receiver: 'chest.prefab' });
    expect(editor.files.text('chest.prefab')).toBe(chest({ overrides: { sparkle: stats({ glow: 5 }) } }));
    expect([editor.files.text('coin.prefab'), editor.text()]).toEqual([coin(), rest]);
    expect(glows(editor)).toMatchObject([{ glow: 5 }, { glow: 5 }, { glow: 1 }]);
  });

  test('P5: or to the inner one; undo and redo take the file along', async () => {
    const editor = open(entities);
    await editor.send('prefabs.apply', { ...glow, receiver: 'coin.prefab' });
    expect([editor.files.text('coin.prefab'), editor.files.text('chest.prefab'), editor.text()]).toEqual([
      coin({ glow: 5 }),
      chest(),
      rest,
    ]);
    expect([glows(editor), editor.labels]).toMatchObject([
      [{ glow: 5 }, { glow: 5 }, { glow: 5 }],
      ['Apply to coin.prefab'],
    ]);
    editor.document.undo();
    expect([editor.files.text('coin.prefab'), editor.text(), editor.document.dirty]).toEqual([
      coin(),
      scene(...entities),
      false,
    ]);
    expect(editor.placed.map(({ behind }) => behind)).toEqual([0, 0]);
    editor.document.redo();
    expect([editor.files.text('coin.prefab'), editor.text()]).toEqual([coin({ glow: 5 }), rest]);
    editor.checkLaws();
  });

  test('keeps the override, and says so, if a prefab in between has its own', async () => {
    const editor = open(entities, { 'chest.prefab': chest({ overrides: { sparkle: stats({ glow: 3 }) } }) });
    await editor.send('prefabs.apply', { ...glow, receiver: 'coin.prefab' });
    expect([glows(editor), editor.notices]).toMatchObject([
      [{ glow: 5 }, { glow: 3 }, { glow: 5 }],
      [expect.stringMatching(/keeps its own/)],
    ]);
  });

  test('undone after the file has changed restores only the override, and says so', async () => {
    const editor = open(entities);
    await editor.send('prefabs.apply', { ...glow, receiver: 'coin.prefab' });
    editor.write('coin.prefab', coin({ glow: 8 }));
    editor.document.goTo(0);
    expect([editor.files.text('coin.prefab'), editor.text()]).toEqual([
      coin({ glow: 8 }),
      scene(...entities),
    ]);
    expect(editor.notices).toEqual([expect.stringMatching(/only the override.*changed since/)]);
  });

  test("is refused while the prefab's tab is unsaved, or its file is not what was read", async () => {
    const editor = open(entities);
    const tab = editor.open('chest.prefab');
    await setStat(editor, 'lid', 'open', 1);
    editor.open('level.scene');
    await expect(editor.send('prefabs.apply', { instance: 'c' })).rejects.toThrow(/unsaved edits/);
    tab.undo();
    editor.files.set('chest.prefab', chest({ removed: ['sparkle'] }));
    await expect(editor.send('prefabs.apply', { instance: 'c' })).rejects.toThrow(/changed on disk/);
    expect(editor.files.text('chest.prefab')).toBe(chest({ removed: ['sparkle'] }));
  });

  test('of everything takes removals too, leaves the placement, and reaches an open tab', async () => {
    const reference = { overrides: { coin: stats({ speed: 2 }) }, removed: ['sparkle'] };
    const editor = open([instance('a', 'coin.prefab', reference, { name: 'Mine', ...at(3) })]);
    const tab = editor.open('coin.prefab');
    editor.open('level.scene');
    await editor.send('prefabs.apply', { instance: 'a' });
    expect(editor.files.text('coin.prefab')).toBe(
      prefab({ id: 'coin', name: 'Coin', ...at(0), ...stats({ speed: 2, worth: 1 }) }),
    );
    expect([editor.text(), tab.world.size, tab.dirty]).toEqual([
      scene(instance('a', 'coin.prefab', {}, { name: 'Mine', ...at(3) })),
      1,
      false,
    ]);
  });

  test("spells a reference into the instance by the prefab's own id", async () => {
    const editor = open([instance('a', 'coin.prefab', { overrides: { coin: follows('a/sparkle') } })]);
    await editor.send('prefabs.apply', { instance: 'a' });
    expect(saved(editor.files.text('coin.prefab'))[0]).toMatchObject(follows('sparkle'));
    expect(editor.text()).toBe(scene(instance('a', 'coin.prefab')));
  });

  test('moves an added entity into the prefab, and references to it follow', async () => {
    const entities = [
      instance('a', 'coin.prefab'),
      instance('b', 'coin.prefab'),
      { id: 'halo', parent: 'a/sparkle' },
      { id: 'camera', ...follows('halo') },
    ];
    const editor = open(entities);
    expect(await editor.send('prefabs.applyAdded', { entity: 'halo' })).toEqual({ id: 'a/halo' });
    expect(editor.entity('b/halo').parent).toBe(editor.entity('b/sparkle').handle);
    expect(editor.text()).toBe(scene(entities[0], entities[1], { id: 'camera', ...follows('a/halo') }));
    editor.document.undo();
    expect([editor.text(), editor.files.text('coin.prefab')]).toEqual([scene(...entities), coin()]);
  });
});

describe('Unpack', () => {
  const entities = [
    instance('c', 'chest.prefab', {
      overrides: { lid: follows('loot'), 'loot/sparkle': stats({ size: 1 }) },
    }),
  ];
  const files = { 'chest.prefab': chest({ overrides: { sparkle: stats({ glow: 3 }) } }) };

  test('one level leaves the inner instances, with the overrides of both levels', async () => {
    const editor = open(entities, files);
    const { handle } = editor.entity('c/loot/sparkle');
    await editor.send('prefabs.unpack', { instances: ['c'] });
    expect(saved(editor.text())).toMatchObject([
      { id: 'c', name: 'Chest' },
      { id: 'c/lid', parent: 'c', ...follows('c/loot') },
      instance('c/loot', 'coin.prefab', { overrides: { sparkle: stats({ glow: 3, size: 1 }) } }),
    ]);
    expect(editor.entity('c/loot/sparkle').handle).toBe(handle);
  });

  test('completely leaves none', async () => {
    const editor = open(entities, files);
    await editor.send('prefabs.unpack', { instances: ['c'], completely: true });
    expect(saved(editor.text()).map(({ id, prefab }) => prefab ?? id)).toEqual([
      'c',
      'c/lid',
      'c/loot',
      'c/loot/sparkle',
    ]);
  });

  test("hands a builder's output back to it", async () => {
    const row = prefab(
      { id: 'row', components: { 'kiln.builder': { source: 'row.ts' } } },
      { id: 'post', parent: 'row', editor: { buildOwner: 'row', buildKey: 'post' } },
    );
    const editor = open([instance('r', 'row.prefab')], { 'row.prefab': row });
    await editor.send('prefabs.unpack', { instances: ['r'] });
    expect(editor.entity('r/post').editor).toMatchObject({ buildOwner: 'r', buildKey: 'post' });
  });
});

describe('Make Prefab', () => {
  const entities = [
    { id: 'ship', name: 'Ship', ...at(5, 1), ...follows('mast') },
    { id: 'mast', parent: 'ship', ...at(0, 2) },
    instance('cargo', 'coin.prefab', {}, { parent: 'ship' }),
    { id: 'camera', ...at(1, 1), ...follows('cargo/sparkle') },
  ];

  test('turns a subtree into an instance with no override, and outside references follow', async () => {
    const editor = open(entities);
    expect(
      await editor.send('prefabs.make', { entities: ['ship', 'mast'], path: 'props/ship.prefab' }),
    ).toEqual({ id: 'ship' });
    expect(editor.text()).toBe(
      scene(instance('ship', 'props/ship.prefab', {}, at(5, 1)), {
        ...entities[3],
        ...follows('ship/cargo/sparkle'),
      }),
    );
    expect(saved(editor.files.text('props/ship.prefab'))).toEqual(
      saved(prefab({ ...entities[0], ...at(0) }, entities[1], entities[2])),
    );
    editor.document.undo();
    expect(editor.text()).toBe(scene(...entities));
  });

  test('gives several entities a root, and leaves each where it was', async () => {
    const editor = open(entities);
    const { id } = await editor.send('prefabs.make', { entities: ['mast', 'camera'], path: 'pair.prefab' });
    const positions = ['mast', 'camera'].map(
      (key) => editor.world.worldTransform(editor.entity(`${id}/${key}`).handle).position,
    );
    expect(positions).toEqual([
      [5, 3, 0],
      [1, 1, 0],
    ]);
  });

  test("spells paths so that they work from the prefab's folder, and follows ids in unknown components", async () => {
    const sprite = (texture: string): object => ({ components: { 'sindri.sprite': { texture } } });
    const level = scene(
      { id: 'ship' },
      { id: 'mast', parent: 'ship', ...sprite('mast.png') },
      { id: 'gull', ...stats({ target: 'mast', kind: 'mast' }) },
    );
    const editor = TestEditor.with({ 'levels/a.scene': level, 'levels/mast.png': '' }, 'levels/a.scene');
    await editor.send('prefabs.make', { entities: ['ship'], path: 'props/ship.prefab' });
    expect(saved(editor.files.text('props/ship.prefab'))[0]).toMatchObject(sprite('levels/mast.png'));
    expect(statsOf(editor, 'gull')).toEqual({ target: 'ship/mast', kind: 'mast' });
  });

  test('refuses an existing file, a place outside the project and a part of an instance', async () => {
    const editor = open(entities);
    await expect(editor.send('prefabs.make', { entities: ['ship'], path: 'coin.prefab' })).rejects.toThrow(
      /exists/,
    );
    await expect(editor.send('prefabs.make', { entities: ['ship'], path: '../a.prefab' })).rejects.toThrow(
      /outside/,
    );
    await expect(
      editor.send('prefabs.make', { entities: ['cargo/sparkle'], path: 'a.prefab' }),
    ).rejects.toThrow(/part of/);
    expect([editor.files.list().length, editor.files.text('coin.prefab')]).toEqual([3, coin()]);
  });
});

describe('variants and Replace', () => {
  const reference = { overrides: { coin: stats({ worth: 7 }), sparkle: stats({ size: 2 }) } };

  test('a variant follows its base, and takes over an instance with all its overrides', async () => {
    const editor = open([instance('a', 'coin.prefab', reference)]);
    await editor.session.request('prefabs.createVariant', { base: 'coin.prefab', path: 'gold.prefab' });
    editor.open('gold.prefab');
    await setStat(editor, 'coin/sparkle', 'glow', 9);
    await editor.save();
    editor.open('level.scene');
    expect(await editor.send('prefabs.replace', { instances: ['a'], path: 'gold.prefab' })).toEqual({
      dropped: [],
      stale: [],
    });
    editor.write('coin.prefab', coin({ speed: 3, glow: 2 }));
    expect([statsOf(editor, 'a'), statsOf(editor, 'a/sparkle')]).toEqual([
      { speed: 3, worth: 7 },
      { glow: 9, size: 2 },
    ]);
  });

  test("unpacking a variant's root keeps the keys that scenes override", async () => {
    const editor = open([instance('a', 'gold.prefab', reference)], {
      'gold.prefab': prefab(instance('coin', 'coin.prefab')),
    });
    editor.open('gold.prefab');
    await editor.send('prefabs.unpack', { instances: ['coin'] });
    expect(await editor.save()).toBe(coin());
  });

  test('Replace keeps what fits, and reports the rest', async () => {
    const files = {
      'gem.prefab': prefab({ id: 'gem', ...stats({ cut: 8 }) }),
      'rock.prefab': prefab({ id: 'rock' }),
    };
    const editor = open([instance('a', 'coin.prefab', reference, at(2))], files);
    expect(await editor.send('prefabs.replace', { instances: ['a'], path: 'gem.prefab' })).toEqual({
      dropped: [],
      stale: ['sparkle'],
    });
    expect([statsOf(editor, 'a'), editor.entity('a').transform?.position]).toEqual([
      { cut: 8, worth: 7 },
      [2, 0, 0],
    ]);
    expect(await editor.send('prefabs.replace', { instances: ['a'], path: 'rock.prefab' })).toMatchObject({
      dropped: ['rock: game.stats'],
    });
  });
});
