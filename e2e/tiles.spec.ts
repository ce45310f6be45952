import fs from 'node:fs';
import { fromRoot } from '../scripts/root';
import { expect, test } from './support';
import { dragOverCells, driveViewport } from './viewport-driver';

const files = {
  'level.scene': JSON.stringify({ format_version: 10, entities: [] }),
  'tiles.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/tiles.png')),
};

test('makes a tilemap from a bare image, sets up a terrain and paints', async ({ launch }) => {
  const kiln = await launch({ files });
  const { page } = kiln;
  const { click, drag, saved, surface } = await driveViewport(kiln, 'level.scene', 16);
  const panel = page.getByRole('region', { name: 'Tiles' });
  const at = (column: number, row: number) => [column + 0.5, -row - 0.5] as const;

  const choose = (within, from: number[], to = from) =>
    dragOverCells(within.getByRole('application', { name: 'Tile palette' }), [8, 4], from, to);

  /** The frames in a row of cells, counted from the world's origin; flips follow a colon. */
  async function frames(column: number, row: number, count: number) {
    const [{ components, transform_3d }] = Object.values(await saved());
    const { palette, tiles, columns } = components['sindri.tilemap'];
    const first = (row + transform_3d.position[1]) * columns + column - transform_3d.position[0];
    const flipsOf = (entry: number) => components['kiln.tilemap']?.flips?.[entry] || [];
    return tiles
      .slice(first, first + count)
      .map((entry) => (entry === null ? '.' : [palette[entry], flipsOf(entry)].flat().join(':')))
      .join(' ');
  }

  await kiln.menu('Entity', 'Add', 'Tilemap');
  await page.getByRole('button', { name: 'Create' }).click();
  await choose(panel, [6, 0], [7, 0]);
  await drag(at(0, 0), at(2, 0));
  expect(await frames(-1, 0, 6)).toBe('. 6 7 6 7 .');

  await page.keyboard.press('x');
  await page.keyboard.press('u');
  await drag(at(0, 1), at(2, 2));
  expect(await frames(0, 2, 4)).toBe('7:1 6:1 7:1 .');
  await page.keyboard.press('Control+z');
  expect(await frames(0, 2, 4)).toBe('. . . .');

  await page.keyboard.press('i');
  await click(at(1, 0));
  await page.keyboard.press('l');
  await drag(at(-16, 3), at(-11, 3));
  await page.keyboard.press('d');
  await click(at(-14, 3));
  expect(await frames(-16, 3, 7)).toBe('7 7 . 7 7 7 .');
  await choose(panel, [5, 0]);
  await page.keyboard.press('g');
  await click(at(-12, 3));
  expect(await frames(-16, 3, 7)).toBe('7 7 . 5 5 5 .');

  // The arrow keys move the pointer by cells, and Enter is its button.
  await surface.press('b');
  for (const key of ['ArrowDown', 'ArrowLeft']) await page.keyboard.press(key);
  await page.keyboard.down('Enter');
  for (const key of ['ArrowLeft', 'ArrowLeft']) await page.keyboard.press(key);
  await page.keyboard.up('Enter');
  expect(await frames(-16, 4, 5)).toBe('. 5 5 5 .');

  await panel.getByRole('button', { name: 'New Terrain' }).click();
  await choose(page.getByRole('dialog'), [0, 0], [3, 3]);
  await page.getByRole('button', { name: 'Save Terrain' }).click();
  await expect(panel.getByRole('button', { name: 'ground', exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await panel.getByRole('checkbox', { name: 'Solid' }).click();
  await page.getByRole('button', { name: 'Tile Rectangle' }).click();
  await drag(at(4, 4), at(7, 5));
  expect([await frames(4, 4, 4), await frames(4, 5, 4)]).toEqual(['1 2 2 3', '17 18 18 19']);
  expect(Object.values(await saved())[0].components['kiln.tilemap'].solid).toHaveLength(16);
});
