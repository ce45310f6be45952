import { expect, test } from 'vitest';
import { newGridArea, ROOM_ID, roomOf, worldMapOf } from '../../core/rooms';
import { useRooms } from '../../renderer/features/rooms/store';
import { TestEditor } from '../support/editor';
import { GAME, room, thing, worldMap } from './support';

const places = (editor) =>
  Object.fromEntries(
    worldMapOf(editor.world).rooms.map(({ name, position, depth }) => [name, [...position, depth]]),
  );

test('rooms are dragged, copied, renamed, sunk and removed together, each in one step', async () => {
  const editor = TestEditor.with(GAME, 'world.worldmap');
  const before = editor.text();
  const ui = await editor.openWindow();

  await ui.drag([15, 3], [5.4, 9.3]);
  expect(places(editor), 'it takes the edges of the hall').toEqual({ hall: [0, 0, 0], cave: [0, 6, 0] });
  await ui.drag([-2, -2], [3, 8]);
  await ui.press('ArrowLeft', 'Control+d');
  expect(places(editor)).toMatchObject({ cave: [-1, 6, 0], 'hall 2': [9, 0, 0], 'cave 2': [9, 6, 0] });
  expect(editor.read('hall-2.scene')).toContain('"opens":"cave-2.scene#door","next":"cave-2.scene"');

  await ui.press('F2');
  await ui.answer('Crypt');
  await ui.press('Shift+PageDown');
  expect(places(editor)).toMatchObject({ 'Crypt 1': [9, 6, -1], 'Crypt 2': [9, 0, -1] });
  expect(useRooms().depth).toBe(-1);
  await ui.press('Delete');
  expect(Object.keys(places(editor))).toEqual(['cave', 'hall']);
  expect(editor.steps).toBe(6);
  await ui.press(...Array(6).fill('Control+z'));
  expect(editor.text()).toBe(before);

  expect(useRooms().depth, 'the view follows the selection back').toBe(0);
  await ui.drag([5, 3], [5, -3.2], { keys: ['Alt'] });
  expect(places(editor)).toEqual({ hall: [0, 0, 0], cave: [10, 0, 0], 'hall 2': [0, -6, 0] });
  expect(editor.steps).toBe(1);
  await editor.edit('edit.paste', { text: await editor.send('edit.copy', { entities: ['cave'] }) });
  expect(new Set(worldMapOf(editor.world).rooms.map(({ scene }) => scene)).size, 'a scene each').toBe(4);
  await editor.refused('edit.add', {}, /holds only rooms/);
  await editor.refused(
    'rooms.place',
    { path: 'cave.scene', at: [0, 0], anchor: [0, 0], depth: 0 },
    /already/,
  );
});

test('a new room starts from a template, on the grid, and a room leads to its neighbours', async () => {
  const picture = { components: { 'sindri.sprite': { texture: 'art/a.png' } } };
  const editor = TestEditor.with(
    {
      ...GAME,
      'templates/art/a.png': '',
      'templates/arena.scene': room([thing('banner', picture)], [20, 6]),
      'world.worldmap': worldMap({ hall: [0, 0], cave: [10, 0] }, { grid: [10, 6] }),
    },
    'world.worldmap',
  );
  const ui = await editor.openWindow();
  await ui.doubleClick([9, -4]);
  await ui.answer({ name: 'Boss: 1/2', template: 'templates/arena.scene' });
  expect(places(editor)['Boss: 1/2']).toEqual([0, -6, 0]);
  expect(editor.read('boss-1-2.scene')).toContain('"templates/art/a.png"');

  await ui.doubleClick([5, 3]);
  expect(editor.document.path).toBe('hall.scene');
  ui.stage.setCamera({ target: [0, 0, 0], zoom: 16 });
  await ui.drag([-0.2, 3], [-9, 3]);
  expect(roomOf(editor.world).bounds, 'by whole cells').toEqual({ left: -10, bottom: 0, right: 10, top: 6 });
  expect([editor.labels, editor.poseOf('lever').position]).toEqual([['Resize Room'], [1, 1, 0]]);
  await ui.click([17, 4]);
  expect([editor.document.path, ui.stage.camera.target], 'the view stays').toEqual([
    'cave.scene',
    [-10, 0, 0],
  ]);
  await ui.press('Shift+W');
  expect([editor.document.path, ui.selected]).toEqual(['world.worldmap', ['cave']]);
  expect(useRooms().rooms.find(({ id }) => id === 'hall').area.left, 'unsaved bounds count').toBe(-10);
});

test('an undone room leaves no scene behind, unless that was changed or is named', async () => {
  const editor = TestEditor.with(GAME, 'world.worldmap');
  const { document: map } = editor;
  const add = () => editor.send('rooms.add', { name: 'Attic', at: [0, 20], anchor: [0, 0], depth: 0 });
  const added = () =>
    editor.files
      .list()
      .filter((path) => !(path in GAME))
      .sort();
  await add();
  map.undo();
  expect(added(), 'undo writes nothing').toEqual(['attic.scene']);
  await add();
  await editor.send('edit.duplicate', { entities: ['hall', 'cave'] });
  expect(added()).toEqual(['attic.scene', 'cave-2.scene', 'hall-2.scene']);
  map.goTo(0);
  await editor.save();
  expect(added()).toEqual([]);

  map.goTo(2);
  expect(editor.read('hall-2.scene')).toContain('cave-2.scene#door');
  map.goTo(0);
  editor.changeOutside({ 'hall-2.scene': `${editor.read('hall-2.scene')}\n` });
  await editor.send('files.close', { discard: true });
  expect(added()).toEqual(['cave-2.scene', 'hall-2.scene']);

  editor.open('world.worldmap');
  await add();
  await editor.save();
  editor.document.undo();
  await editor.send('files.close', { discard: true });
  expect(added(), 'the saved map has it').toContain('attic.scene');
});

test('a scene keeps one room entity, at its origin, and new grids fill it', async () => {
  const editor = TestEditor.with(GAME, 'hall.scene');
  const { bounds } = roomOf(editor.world);
  expect(newGridArea(editor.world, [50, 50], [0.5, 4])).toEqual({ columns: 20, rows: 2, position: [0, 6] });
  await editor.edit('edit.group', { entities: [ROOM_ID, 'lever'] });
  const [copy] = await editor.edit('edit.duplicate', { entities: [ROOM_ID] });
  expect(editor.entity(ROOM_ID)).toMatchObject({ parent: undefined, transform: undefined });
  expect([editor.entity(copy).components, roomOf(editor.world).bounds]).toEqual([{}, bounds]);
});

test('missing, broken and overlapping rooms are listed, and the map still takes edits', async () => {
  const map = worldMap({ hall: [0, 0], cave: [9, 0], gone: [0, 40], torn: [0, 80] });
  const editor = TestEditor.with(
    { ...GAME, 'torn.scene': '{"format_version": 10,', 'world.worldmap': map },
    'world.worldmap',
  );
  const problems = () => {
    editor.session.checks.flush();
    editor.session.worldMaps.check();
    return editor.session.problems.map(({ file, code }) => `${file} ${code}`).sort();
  };
  expect(problems()).toEqual([
    expect.stringMatching(/^torn.scene /),
    'world.worldmap missing-asset',
    'world.worldmap rooms-overlap',
  ]);
  await editor.refused('edit.duplicate', { entities: ['hall', 'torn'] }, /"torn" cannot be copied/);
  await editor.setField('cave', 'kiln.place', ['depth'], 1);
  editor.changeOutside({ 'torn.scene': room(), 'gone.scene': room() });
  expect(problems()).toEqual([]);
});

test('unsaved places survive a crash, and merge with an outside change room by room', async () => {
  const first = TestEditor.onDisk(GAME);
  first.open('world.worldmap');
  await first.setField('cave', 'kiln.place', ['position'], [20, 0]);
  const editor = await first.crash({ 'world.worldmap': worldMap({ hall: [0, 6], cave: [10, 0] }) });
  await editor.session.request('files.recover', { restore: true });
  editor.open('world.worldmap');
  await expect(editor.save()).rejects.toThrow(/Another program/);
  await editor.session.request('merge.outside', { path: 'world.worldmap' });
  expect(await editor.save()).toBe(worldMap({ hall: [0, 6], cave: [20, 0] }));
});

test('F5 on the map plays a room, and stops a running game without leaving the map', async () => {
  const editor = TestEditor.with(GAME, 'world.worldmap');
  const { session } = editor;
  const asked = [];
  session.handle('play.start', ({ document }) => {
    asked.push(session.document(document).path);
    session.events.emit('play.state', { state: 'running' });
  });
  session.handle('play.stop', () => void asked.push('stop'));
  const ui = await editor.openWindow();
  await ui.select('cave');
  await ui.press('F5', 'Shift+W', 'F5');
  expect(asked).toEqual(['cave.scene', 'stop']);
  expect(session.active.path).toBe('world.worldmap');
});
