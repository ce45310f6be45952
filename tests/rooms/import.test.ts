import { expect, test } from 'vitest';
import { roomOf } from '../../core/rooms';
import { ART, cells, layer, map, PLAIN } from '../import/maps';
import { TestEditor } from '../support/editor';

const tmx = (more = {}) => map(PLAIN + layer('Ground', cells([1, 2, 3])), more);

async function imported(world: object, maps: Record<string, string>) {
  const editor = TestEditor.with({ ...ART, ...maps, 'land.world': JSON.stringify(world) });
  const report = await editor.session.request('import.map', {
    map: 'land.world',
    scene: 'out/land.worldmap',
  });
  const { rooms, grid } = await editor.session.worldMaps.survey('out/land.worldmap');
  const areas = rooms.map(({ name, area: { left, top, right, bottom }, failure }) => [
    name,
    failure ? 'placeholder' : [left, top, right, bottom],
  ]);
  return {
    editor,
    grid,
    areas: Object.fromEntries(areas),
    notes: report.notes.map(({ message }) => message),
  };
}

test('maps keep their pixel places in one unit, and one that cannot be read is a placeholder', async () => {
  const maps = [
    { fileName: 'a.tmx', x: -32, y: 0, width: 128, height: 96 },
    { fileName: 'big.tmx', x: 96, y: 48 },
    { fileName: 'gone.tmx', x: 0, y: 900 },
    { fileName: 'torn.tmx', x: 0, y: 1800 },
  ];
  const { editor, areas, notes } = await imported(
    { type: 'world', maps, onlyShowAdjacentMaps: false },
    {
      'a.tmx': tmx({ backgroundcolor: '#ff0000' }),
      'big.tmx': tmx({ tilewidth: 32, tileheight: 32 }),
      'torn.tmx': '<map',
    },
  );
  expect(areas).toEqual({
    a: [-2, 0, 6, -6],
    big: [6, -3, 22, -15],
    gone: 'placeholder',
    torn: 'placeholder',
  });
  expect(notes).toEqual([
    expect.stringContaining('"gone.tmx" was not imported'),
    expect.stringContaining('"torn.tmx" was not imported'),
  ]);
  expect(roomOf(editor.open('out/a.scene').world).color).toEqual([1, 0, 0, 1]);
  await expect(
    editor.session.request('import.map', { map: 'land.world', scene: 'out/again.worldmap' }),
  ).rejects.toMatchObject({ code: 'file-exists', place: { file: 'out/a.scene' } });
});

test('a pattern lays its maps out on a grid', async () => {
  const patterns = [{ regexp: 'm_(-?\\d+)_(\\d+)\\.tmx', multiplierX: 128, multiplierY: 96, offsetX: -128 }];
  const { areas, grid } = await imported(
    { patterns },
    { 'm_-1_0.tmx': tmx(), 'm_2_1.tmx': tmx(), 'other.tmx': tmx() },
  );
  expect([areas, grid]).toEqual([{ 'm_-1_0': [-16, 0, -8, -6], m_2_1: [8, -6, 16, -12] }, [8, 6]]);
});

test.each([
  [{ type: 'map' }, /not a Tiled world/],
  [{ maps: [{ x: 1 }] }, /no "fileName"/],
  [{ maps: [{ fileName: 'gone.tmx' }] }, /None of the world's maps/],
  [{ maps: [{ fileName: '../a.tmx' }] }, /outside the project/],
  [{ patterns: [{ regexp: '(\\d+)' }] }, /two numbers/],
  [{ patterns: [{ regexp: '(a+)+(b)' }] }, /repeats too much/],
])('%j is refused', (world, reason) => expect(imported(world, {})).rejects.toThrow(reason));
