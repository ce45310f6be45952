import fs from 'node:fs';
import { expect, test } from 'vitest';
import { TileReader } from '../../core/tiles';
import { useTiles } from '../../renderer/features/tiles/store';
import { TestEditor } from '../support/editor';
import { level } from './scenes';

/** Tile 0 is all ground, and each bit of a tile's number puts the second terrain on one corner or side, clockwise. */
function setOf(kind: string) {
  const patternOf = (bits: number) =>
    [0, 1, 2, 3].flatMap((at) =>
      kind === 'corner' ? [0, 1 + ((bits >> at) & 1)] : [1 + ((bits >> at) & 1), 0],
    );
  const tiles = Object.fromEntries(Array.from({ length: 16 }, (_, bits) => [bits, patternOf(bits)]));
  return { kind, terrains: ['ground', 'road'].map((name) => ({ name, color: '#fff' })), tiles };
}

/** The map is an instance of a prefab, so a stroke is saved as overridden cells. */
async function open(kind: string) {
  const map = { texture: 'tiles.png', columns: 16, rows: 8, palette: ['0'], tiles: new Array(128).fill(0) };
  const editor = TestEditor.with({
    'level.scene': level(
      [{ id: 'map', transform_3d: { position: [-8, 2, 0] }, prefab: { source: 'map.prefab' } }],
      16,
    ),
    'map.prefab': JSON.stringify({
      format_version: 1,
      entities: [{ id: 'root', components: { 'sindri.tilemap': map } }],
    }),
    'tiles.png': fs.readFileSync('resources/examples/platformer/art/tiles.png'),
    'tiles.sheet': JSON.stringify({
      format_version: 1,
      grid: { columns: 8, rows: 4 },
      editor: { terrain_sets: { set: setOf(kind) } },
    }),
  });
  const ui = await editor.openWindow();
  await ui.select('map');
  await expect.poll(() => useTiles().source).toBeDefined();
  useTiles().brush = { terrain: 'set', number: 2 };
  await ui.press('b');
  const reader = () => new TileReader(editor.world, editor.world.require('map'));
  const rows = (count: number) =>
    Array.from({ length: count }, (_, row) =>
      [0, 1, 2, 3].map((column) => reader().get([column, row])?.frame ?? '.').join(' '),
    );
  const at = (column: number, row: number) =>
    reader().centreOf([column, row]).slice(0, 2) as [number, number];
  return { editor, ui, reader, rows, at };
}

test('the brush of a corner set paints corners, as one step, and with Ctrl whole cells', async () => {
  const { editor, ui, reader, rows, at } = await open('corner');
  await ui.drag(at(-0.45, 0.45), at(1.45, 0.45));
  expect(rows(3)).toEqual(['6 6 4 0', '9 9 8 0', '0 0 0 0']);
  expect([reader().layout.columns, editor.steps]).toEqual([16, 1]);
  await ui.press('Control+z');
  await ui.holding(['Control'], () => ui.click(at(1, 1)));
  expect(rows(3)).toEqual(['2 6 4 0', '3 15 12 0', '1 9 8 0']);
  await ui.press('d');
  await ui.click(at(1, 1));
  expect(rows(3)).toEqual(['2 6 4 0', '3 . 12 0', '1 9 8 0']);
});

test('the brush of a set of sides paints those that it crosses', async () => {
  const { ui, rows, at } = await open('edge');
  await ui.drag(at(0.3, 0), at(2, 0));
  await ui.drag(at(2, 0.3), at(2, 1));
  expect(rows(2)).toEqual(['2 10 12 0', '0 0 1 0']);
  await ui.press('Control+z', 'Control+z', 'l');
  await ui.drag(at(0, 0.45), at(3, 1.45));
  const steep = rows(2);
  await ui.press('Control+z');
  await ui.drag(at(0, -0.45), at(3, 0.55));
  expect(rows(2), 'a line goes by its cells').toEqual(steep);
  expect(steep[1]).not.toBe('0 0 0 0');
});
