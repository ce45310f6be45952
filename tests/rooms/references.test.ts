import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { GAME, lever, room, thing, worldMap } from './support';

const opens = (editor, file: string, id: string) =>
  JSON.parse(editor.read(file)).entities.find((entity) => entity.id === id).components['game.switch'].opens;

test('references follow a scene that moves, and are checked against its unsaved edits', async () => {
  const editor = TestEditor.with(GAME, 'hall.scene');
  await editor.session.request('assets.move', { from: 'cave.scene', to: 'deep/grotto.scene' });
  expect(editor.entity('lever').components['game.switch']).toEqual({
    opens: 'deep/grotto.scene#door',
    next: 'deep/grotto.scene',
  });
  expect(editor.read('world.worldmap')).toContain('"scene": "deep/grotto.scene"');
  const problems = () => (
    editor.session.checks.flush(),
    editor.session.problems.filter(({ file }) => file === 'hall.scene')
  );
  expect(problems()).toEqual([]);
  editor.open('deep/grotto.scene');
  await editor.remove('door');
  expect(problems()).toMatchObject([
    { entity: 'lever', message: expect.stringContaining('grotto.scene has no entity "door"') },
  ]);
  await editor.send('history.undo');
  expect(problems()).toEqual([]);
});

test('a save carries a new id to other scenes and scripts, and one after an undo carries it back', async () => {
  const editor = TestEditor.with(
    { ...GAME, 'go.ts': 'export const exit = "cave.scene#door";' },
    'cave.scene',
  );
  await editor.send('prefabs.make', { entities: ['house'], path: 'house.prefab' });
  expect(opens(editor, 'hall.scene', 'lever')).toBe('cave.scene#door');
  await editor.save();
  expect([opens(editor, 'hall.scene', 'lever'), editor.read('go.ts')]).toEqual([
    'cave.scene#house/door',
    'export const exit = "cave.scene#house/door";',
  ]);
  await editor.send('history.undo');
  await editor.save();
  expect(opens(editor, 'hall.scene', 'lever')).toBe('cave.scene#door');
});

test('references to and from an entity follow it when it is cut and pasted into another room', async () => {
  const editor = TestEditor.with(
    {
      ...GAME,
      'cave.scene': room([lever('door', 'plate'), lever('plate', 'door')]),
      'tower.scene': room([lever('bell', 'cave.scene#door')]),
    },
    'cave.scene',
  );
  const text = await editor.send('edit.copy', { entities: ['door'], cut: true });
  await editor.remove('door');
  editor.open('tower.scene');
  await editor.edit('edit.paste', { text });
  await editor.session.request('files.saveAll', {});
  expect([opens(editor, 'hall.scene', 'lever'), opens(editor, 'cave.scene', 'plate')]).toEqual([
    'tower.scene#door',
    'tower.scene#door',
  ]);
  expect([opens(editor, 'tower.scene', 'door'), opens(editor, 'tower.scene', 'bell')]).toEqual([
    'cave.scene#plate',
    'door',
  ]);
  expect(await editor.session.request('files.unsaved', {})).toEqual([]);
});

test('a search finds names, components, tags and values, inherited and unsaved ones too', async () => {
  const components = { 'sindri.tags': { tags: ['Enemy'] }, 'game.loot': { coins: 12, drops: ['gold'] } };
  const editor = TestEditor.with(
    {
      ...GAME,
      'bat.prefab': JSON.stringify({ format_version: 1, entities: [thing('bat', { components })] }),
      'attic.scene': room([{ id: 'flier', prefab: { source: 'bat.prefab' } }]),
      'torn.scene': '{',
    },
    'hall.scene',
  );
  const search = (query: string, scope = 'all') => editor.session.request('search.find', { query, scope });
  const found = async (query: string, scope?: string) =>
    (await search(query, scope)).hits.map(({ file, entity, detail }) => `${file} ${entity} ${detail}`);
  await editor.edit('edit.rename', { entities: ['lever'], name: 'Golden lever' });
  expect(await found('gold', 'name')).toEqual(['cave.scene door house', 'hall.scene lever ']);
  expect(await found('enemy', 'tag')).toEqual(['attic.scene flier tag Enemy', 'bat.prefab bat tag Enemy']);
  expect(await found('switch', 'component')).toEqual([
    'cave.scene plate game.switch',
    'hall.scene lever game.switch',
  ]);
  expect(await found('coins = 12.0')).toEqual([
    'attic.scene flier game.loot: coins = 12',
    'bat.prefab bat game.loot: coins = 12',
  ]);
  expect(await found('coin'), 'the name of a field').toEqual(await found('coins = 12'));
  expect(await found('coins = 1')).toEqual([]);
  expect(await found('gold')).toHaveLength(4);
  expect((await search('gold')).unreadable).toEqual(['torn.scene']);

  const ui = await editor.openWindow();
  await ui.press('Control+Shift+F');
  await ui.answer((await search('gold door')).hits[0]);
  expect([editor.document.path, ui.selected]).toEqual(['cave.scene', ['door']]);
});

test('references follow a pasted entity to its new id, where the room has its old one already', async () => {
  const editor = TestEditor.with({ ...GAME, 'twin.scene': GAME['cave.scene'] }, 'cave.scene');
  const text = await editor.send('edit.copy', { entities: ['door'], cut: true });
  await editor.remove('door');
  editor.open('twin.scene');
  const [id] = await editor.edit('edit.paste', { text });
  await editor.edit('edit.paste', { text });
  await editor.session.request('files.saveAll', {});
  expect(id).not.toBe('door');
  expect([opens(editor, 'hall.scene', 'lever'), opens(editor, 'twin.scene', 'plate')]).toEqual([
    `twin.scene#${id}`,
    'door',
  ]);
});

test('an arrow finds its target in a room of the same depth, and a search lists names first', async () => {
  const { session } = TestEditor.with(
    {
      ...GAME,
      'attic.scene': room([lever('button', 'cave.scene#door')]),
      'world.worldmap': worldMap({ hall: [2, 1], cave: [12, 4], attic: [0, 0, 1] }),
    },
    'hall.scene',
  );
  const locate = (from: string, entity: string) =>
    session.request('rooms.locate', { from, to: 'cave.scene', entity });
  expect(await locate('hall.scene', 'door')).toEqual([12, 5]);
  expect([await locate('hall.scene', 'gone'), await locate('attic.scene', 'door')]).toEqual([
    undefined,
    undefined,
  ]);
  const { hits } = await session.request('search.find', { query: 'door', scope: 'all' });
  expect(hits.map(({ entity }) => entity)).toEqual(['door', 'button', 'plate', 'lever']);
});
