import fs from 'node:fs';
import { expect, test } from 'vitest';
import { saveStamp } from '../../renderer/features/tiles/commands';
import { useTiles } from '../../renderer/features/tiles/store';
import { grid } from '../rules/support';
import { TestEditor } from '../support/editor';
import { level } from './scenes';
import { cell, framesIn } from './tile-rows';

const MAP = { texture: 'tiles.png', columns: 16, rows: 8, palette: [], tiles: new Array(128).fill(null) };

test('the brush, rectangle, picker, line, eraser and fill, by mouse and by keys', async () => {
  const ui = await TestEditor.with({
    'level.scene': level(
      [{ id: 'map', transform_3d: { position: [-8, 2, 0] }, components: { 'sindri.tilemap': MAP } }],
      16,
    ),
    'tiles.png': fs.readFileSync('resources/examples/platformer/art/tiles.png'),
    'tiles.sheet': '{ "format_version": 1, "grid": { "columns": 8, "rows": 4 } }',
  }).openWindow();
  const frames = async (column: number, row: number, count: number) =>
    framesIn((await ui.saved()).map, column, row, count);
  const choose = (...names: string[]) => {
    const tiles = names.map((frame) => ({ frame, flips: 0 }));
    useTiles().brush = { stamp: { columns: names.length, rows: 1, tiles } };
  };

  await ui.select('map');
  choose('6', '7');
  await ui.press('b');
  await ui.drag(cell(0, 0), cell(2, 0));
  expect(await frames(-1, 0, 6)).toBe('. 6 7 6 7 .');

  await ui.press('x', 'u');
  await ui.drag(cell(0, 1), cell(2, 2));
  expect(await frames(0, 2, 4)).toBe('7:1 6:1 7:1 .');
  await ui.press('Control+z');
  expect(await frames(0, 2, 4)).toBe('. . . .');

  await ui.press('i');
  await ui.click(cell(1, 0));
  await ui.press('l');
  await ui.drag(cell(-16, 3), cell(-11, 3));
  await ui.press('d');
  await ui.click(cell(-14, 3));
  expect(await frames(-16, 3, 7)).toBe('7 7 . 7 7 7 .');
  choose('5');
  await ui.press('g');
  await ui.click(cell(-12, 3));
  expect(await frames(-16, 3, 7)).toBe('7 7 . 5 5 5 .');

  // The arrow keys move the pointer by cells, and Enter is its button.
  await ui.press('b', 'ArrowDown', 'ArrowLeft');
  await ui.holding(['Enter'], () => ui.press('ArrowLeft', 'ArrowLeft'));
  expect(await frames(-16, 4, 5)).toBe('. 5 5 5 .');
});

test('a value grid keeps stamps, which follow a renamed value and do without a deleted one', async () => {
  const editor = TestEditor.with({ 'level.scene': level([grid('map', ['#~..', '....'])], 16) });
  const ui = await editor.openWindow();
  const tiles = useTiles();
  await ui.select('map');
  await ui.press('i');
  await ui.drag([0.5, -0.5], [1.5, -0.5]);
  await saveStamp('moat', tiles.ink.stamp);
  await editor.send('rules.renameValue', { entity: 'map', name: 'wall', to: 'rock' });
  await editor.settled();
  tiles.choose({ stamp: tiles.stamps.get('moat')! });
  await ui.press('x', 'u');
  await ui.drag([0.5, -1.5], [3.5, -1.5]);
  expect((await ui.saved()).map.components['kiln.grid']).toMatchObject({
    rows: ['#~..', '~#~#'],
    stamps: { moat: { 0: '0=rock 1=water' } },
  });
  await editor.send('rules.deleteValue', { entity: 'map', name: 'rock' });
  await editor.settled();
  expect(tiles.stamps.get('moat')!.tiles).toEqual([null, { frame: 'water', flips: 0 }]);
});
