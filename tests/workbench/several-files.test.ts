import { expect, test } from 'vitest';
import { moveFault, moveInto } from '../../renderer/features/assets/operations';
import { useAssets } from '../../renderer/features/assets/store';
import { TestEditor } from '../support/editor';
import { GAME } from '../rooms/support';

test('several files are selected and moved, and their references follow', async () => {
  const files = { ...GAME, 'notes/a.txt': 'a', 'notes/b.txt': 'b', 'old/a.txt': 'other' };
  const editor = TestEditor.with(files, 'world.worldmap');
  const ui = await editor.openWindow();
  const assets = useAssets();
  assets.reveal('notes');
  assets.extendTo('notes/b.txt');
  expect(assets.chosen).toEqual(['notes', 'notes/a.txt', 'notes/b.txt']);
  for (const path of ['notes/b.txt', 'hall.scene', 'cave.scene']) assets.toggleChosen(path);
  expect(assets.chosen).toEqual(['notes', 'notes/a.txt', 'cave.scene', 'hall.scene']);

  expect(moveFault(assets.chosen, 'notes')).toBe('A folder cannot go inside itself.');
  expect(moveFault(['notes/a.txt', 'old/a.txt'], 'rooms')).toBe('Two of them are called “a.txt”.');
  expect(moveFault(['hall.scene', 'notes/a.txt'], 'old')).toBe('“a.txt” is in that folder already.');
  expect(moveFault(['hall.scene', 'old/a.txt'], 'old'), 'one is there already').toBeUndefined();

  await moveInto(assets.chosen, 'rooms');
  await ui.settled();
  expect(assets.chosen).toEqual(['rooms/notes', 'rooms/cave.scene', 'rooms/hall.scene']);
  expect(editor.read('rooms/notes/a.txt')).toBe('a');
  expect(editor.read('world.worldmap')).toContain('"rooms/cave.scene"');
  expect(editor.read('rooms/hall.scene'), 'its neighbour came along').toContain('"cave.scene#door"');
  assets.reveal('old');
  expect(assets.chosen).toEqual(['old']);
});

test('a new document is given a free name, and an import asks before it replaces one, however it is spelt', async () => {
  const editor = TestEditor.with({ ...GAME, 'hall.tmx': '' }, 'world.worldmap');
  const ui = await editor.openWindow();
  await ui.run('New World Map…');
  expect(ui.dialog.prompt.value).toBe('world-2');
  expect(ui.dialog.prompt.validate('./world')).toBe('That file exists already.');
  expect(ui.dialog.prompt.validate('../world')).toBe('That is outside the project.');
  await ui.answer('maps/under');
  expect(editor.session.active.path).toBe('maps/under.worldmap');

  await ui.run('Import as Scene…', 'hall.tmx');
  expect(ui.dialog.prompt.validate('../hall')).toBe('That is outside the project.');
  await ui.answer('./hall');
  expect(ui.dialog.title).toBe('Replace hall.scene?');
});
