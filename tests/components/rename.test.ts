import { describe, expect, it } from 'vitest';
import { TestEditor } from '../support/editor';

const scene = (...entities: object[]) => JSON.stringify({ format_version: 10, entities }, null, 2);
const number = { kind: 'number', int: true };
const fields = (...names: string[]) => ({ fields: Object.fromEntries(names.map((name) => [name, number])) });
const enemy = (id: string, payload: object, key = 'game.enemy') => ({ id, components: { [key]: payload } });

const FILES = {
  'kiln.components.json': JSON.stringify({
    components: { 'game.enemy': fields('speed', 'life'), 'game.cart': fields('speed') },
  }),
  'bat.prefab': JSON.stringify({ format_version: 1, entities: [enemy('root', { speed: 1, life: 2 })] }),
  'closed.scene': scene(
    enemy('second', { speed: 3 }, 'game.enemy#2'),
    enemy('cart', { speed: 4 }, 'game.cart'),
    {
      id: 'bat',
      prefab: { source: 'bat.prefab', overrides: { root: { components: { 'game.enemy': { speed: 5 } } } } },
    },
  ),
  'level.scene': scene(
    enemy('own', { speed: 6, life: 7 }),
    { id: 'bat', prefab: { source: 'bat.prefab' } },
    { id: 't', components: { 'kiln.builder': { source: 'b.ts', limits: { seconds: 60 } } } },
  ),
  'b.ts': `import { defineBuilder } from 'kiln';
export default defineBuilder({ build({ spawn }) {
  spawn('rat', { components: { 'game.enemy': { life: 8 } } });
} });`,
};
const RENAME = {
  was: 'game.enemy',
  type: 'game.foe',
  declaration: fields('pace', 'life'),
  renames: [['speed', 'pace']],
};
const componentsOf = (editor: TestEditor, ...ids: string[]) => ids.map((id) => editor.entity(id).components);

describe('renaming a declared component and its field', () => {
  it('carries saved and unsaved values, overrides and pins along, and no others', async () => {
    const editor = TestEditor.with(FILES);
    await editor.send('builders.rebuild');
    const rat = editor.childrenOf('t')[0].id!;
    await editor.setField(rat, 'game.enemy', ['speed'], 9);
    const notes = [{ key: 'rat', field: 'components/game.enemy/speed' }];
    await editor.send('builders.decide', { target: 't', notes, decision: 'keep' });
    await editor.setField('bat', 'game.enemy', ['speed'], 10);

    const report = await editor.send('components.declare', RENAME);
    expect(report.computed).toMatchObject([{ file: 'b.ts', line: 3 }]);
    await editor.settled();
    await editor.send('builders.rebuild');
    expect(componentsOf(editor, 'own', 'bat', rat)).toEqual([
      { 'game.foe': { pace: 6, life: 7 } },
      { 'game.foe': { pace: 10, life: 2 } },
      { 'game.foe': { pace: 9, life: 8 } },
    ]);
    expect(editor.document.dirty).toBe(true);
    expect(editor.problems).toBe('');
    editor.open('closed.scene');
    expect(componentsOf(editor, 'second', 'cart', 'bat')).toEqual([
      { 'game.foe#2': { pace: 3 } },
      { 'game.cart': { speed: 4 } },
      { 'game.foe': { pace: 5, life: 2 } },
    ]);
    expect(Object.keys(JSON.parse(editor.read('kiln.components.json')!).components)).toEqual([
      'game.foe',
      'game.cart',
    ]);
  });

  it('swaps two fields, leaves a saved scene saved, and lists the code to check', async () => {
    const editor = TestEditor.with(FILES);
    const renames = [
      ['speed', 'life'],
      ['life', 'speed'],
    ];
    const report = await editor.send('components.declare', {
      type: 'game.enemy',
      declaration: fields('life', 'speed'),
      renames,
    });
    expect(componentsOf(editor, 'own', 'bat')).toEqual([
      { 'game.enemy': { life: 6, speed: 7 } },
      { 'game.enemy': { life: 1, speed: 2 } },
    ]);
    expect(editor.document.dirty).toBe(false);
    expect(report.computed).toMatchObject([{ file: 'b.ts', line: 3 }]);
  });

  it.each([
    ['a field', { ...RENAME, type: 'game.enemy' }, [['speed', 'pace']]],
    ['a component', RENAME, [['game.enemy', 'game.foe']]],
  ])('offers to mend the old name of %s that undo brings back', async (_, rename, moves) => {
    const editor = TestEditor.with(FILES);
    await editor.send('components.declare', rename);
    await editor.settled();
    while (editor.document.history.position > 0) editor.document.undo();
    expect([...editor.last('assets.oldPaths')!.moves].sort()).toEqual(moves);
    await editor.send('assets.followMoves');
    expect(componentsOf(editor, 'own')).toEqual([{ [rename.type]: { pace: 6, life: 7 } }]);
    expect(editor.last('assets.oldPaths')!.moves).toEqual([]);
  });

  it.each([
    [
      'a payload has the new name too',
      scene(enemy('a', { speed: 1, pace: 2 })),
      /z.scene cannot follow. "speed" and "pace" would have one name/,
    ],
    [
      'a scene that uses it is broken',
      scene(enemy('a', { speed: 1 })).slice(0, -9),
      /z.scene mentions game.enemy/,
    ],
  ])('changes nothing if %s', async (_, text, cause) => {
    const files = { ...FILES, 'z.scene': text };
    const editor = TestEditor.with(files);
    await editor.refused('components.declare', RENAME, cause);
    for (const [path, content] of Object.entries(files)) expect(editor.read(path)).toBe(content);
  });
});

it('renaming an enum and its values carries fields, defaults, lists and overrides along', async () => {
  const item = { kind: 'enum', enum: 'Item', default: 'key' };
  const chest = (payload) => ({ components: { 'game.chest': payload } });
  const editor = TestEditor.with({
    'kiln.components.json': JSON.stringify({
      enums: { Item: [{ name: 'key' }, { name: 'gem' }] },
      components: {
        'game.chest': {
          fields: { holds: item, more: { kind: 'list', item, default: ['key'] }, note: { kind: 'text' } },
        },
      },
    }),
    'chest.prefab': JSON.stringify({
      format_version: 1,
      entities: [{ id: 'root', ...chest({ holds: 'gem' }) }],
    }),
    'level.scene': scene(
      { id: 'own', ...chest({ holds: 'gem', more: ['gem', 'key'], note: 'key' }) },
      { id: 'placed', prefab: { source: 'chest.prefab', overrides: { root: chest({ holds: 'key' }) } } },
    ),
    'open.ts': 'export const wanted = "key";',
  });
  await editor.setField('own', 'game.chest', ['holds'], 'key');
  const report = await editor.send('components.declareEnums', {
    enums: { Loot: [{ name: 'gold key' }, { name: 'gem' }] },
    renames: [{ name: 'Item', newName: 'Loot', values: [['key', 'gold key']] }],
  });
  expect(componentsOf(editor, 'own', 'placed')).toEqual([
    { 'game.chest': { holds: 'gold key', more: ['gem', 'gold key'], note: 'key' } },
    { 'game.chest': { holds: 'gold key' } },
  ]);
  const loot = { kind: 'enum', enum: 'Loot', default: 'gold key' };
  expect(JSON.parse(editor.read('kiln.components.json')).components['game.chest'].fields).toMatchObject({
    holds: loot,
    more: { item: loot, default: ['gold key'] },
  });
  expect([report.computed, editor.problems]).toMatchObject([[{ file: 'open.ts' }], '']);
  editor.document.undo();
  expect(editor.last('assets.oldPaths').moves).toEqual([['key', 'gold key']]);
});
