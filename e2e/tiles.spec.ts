import fs from 'node:fs';
import { fromRoot } from '../scripts/root';
import { cell, framesIn } from '../tests/tools/tile-rows';
import { expect, test } from './support';
import { dragOverCells, driveViewport } from './viewport-driver';

const files = {
  'level.scene': JSON.stringify({ format_version: 10, entities: [] }),
  'tiles.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/tiles.png')),
};

test('makes a tilemap from a bare image, sets up a terrain and paints', async ({ launch }) => {
  const kiln = await launch({ files });
  const { page } = kiln;
  const { drag, saved } = await driveViewport(kiln, 'level.scene', 16);
  const panel = page.getByRole('region', { name: 'Tiles' });

  const choose = (within, from: number[], to = from) =>
    dragOverCells(within.getByRole('application', { name: 'Tile palette' }), [8, 4], from, to);

  const frames = async (column: number, row: number, count: number) =>
    framesIn(Object.values(await saved())[0], column, row, count);

  await kiln.menu('Entity', 'Add', 'Tilemap');
  await page.getByRole('button', { name: 'Create' }).click();
  await choose(panel, [6, 0], [7, 0]);
  await drag(cell(0, 0), cell(2, 0));
  expect(await frames(-1, 0, 6)).toBe('. 6 7 6 7 .');

  await panel.getByRole('button', { name: 'New Terrain' }).click();
  await choose(page.getByRole('dialog'), [0, 0], [3, 3]);
  await page.getByRole('button', { name: 'Save Terrain' }).click();
  await expect(panel.getByRole('button', { name: 'ground', exact: true })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  await panel.getByRole('checkbox', { name: 'Solid' }).click();
  await page.getByRole('button', { name: 'Tile Rectangle' }).click();
  await drag(cell(4, 4), cell(7, 5));
  expect([await frames(4, 4, 4), await frames(4, 5, 4)]).toEqual(['1 2 2 3', '17 18 18 19']);
  expect(Object.values(await saved())[0].components['kiln.tilemap'].solid).toHaveLength(16);

  // A million cells of terrain take long enough to be cancelled.
  const [entity] = Object.keys(await saved());
  const edges = { left: 0, top: 0, right: 1000, bottom: 1000 };
  await kiln.request('tiles.resize', { document: 1, entity, edges, together: false });
  await page.getByRole('button', { name: 'Tile Fill' }).click();
  await drag(cell(1, 2), cell(1, 2));
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(page.getByRole('button', { name: 'Cancel' })).toBeHidden();
  expect(await frames(0, 2, 3)).toBe('. . .');

  await kiln.menu('Entity', 'Add', 'Tilemap');
  await page.getByRole('combobox', { name: 'Grid' }).selectOption('flat hexagons');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(panel.getByRole('option')).toHaveCount(2);
  const hexagons = Object.values(await saved()).find(({ id }) => id !== entity);
  expect(hexagons.components['kiln.tilemap']).toEqual({ stagger: { axis: 'x', index: 'odd', side: 0.5 } });
});
