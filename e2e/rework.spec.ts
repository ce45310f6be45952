import { existsSync } from 'node:fs';
import { fromRoot } from '../scripts/root';
import { expect, test } from './support';
import { dragOverCells, driveViewport } from './viewport-driver';

const MAP = fromRoot('../shared/samples/tiled/orthogonal-outside.tmx');

/** The map of 45 × 31 cells is framed with its middle in the view's. */
const cell = (column: number, row: number) => [column + 0.5 - 22.4, 15.5 - row - 0.5] as const;

test('a corner of an imported map moves with its objects, and its layers are worked from the list', async ({
  launch,
}) => {
  test.skip(!existsSync(MAP), 'The Tiled samples are not in ../shared.');
  const kiln = await launch({ files: { 'main.scene': '{"format_version": 10}' } });
  const { page } = kiln;
  const panel = page.getByRole('region', { name: 'Tiles' });
  const layers = panel.getByRole('listbox', { name: 'Tile layers' }).getByRole('option');

  await kiln.pickPath(MAP);
  await kiln.menu('File', 'Import Tiled Map…');
  await page.getByRole('dialog').getByRole('button', { name: 'Import' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Done' }).click();
  const { drag, click, saved, surface } = await driveViewport(kiln, 'orthogonal-outside.scene', 16);
  const read = async () => {
    const entities = Object.values(await saved());
    const tile = (name: string, column: number, row: number) => {
      const { tiles, palette, columns } = entities.find((entity) => entity.name === name).components[
        'sindri.tilemap'
      ];
      return palette[tiles[row * columns + column]];
    };
    const inCorner = entities
      .filter(({ components }) => components?.['sindri.sprite'])
      .filter(
        ({
          transform_3d: {
            position: [x, y],
          },
        }) => x > 0 && x < 7 && y < -21,
      );
    return { entities, tile, inCorner };
  };
  const before = await read();

  await page.getByRole('tab', { name: 'Tiles' }).click();
  await expect(layers).toHaveText(['Fringe', 'Ground']);
  await layers.last().click();
  await page.getByRole('button', { name: 'Select Tiles', exact: true }).click();
  await drag(cell(0, 21), cell(6, 30));
  await drag(cell(3, 25), cell(15, 25));
  const after = await read();
  for (const name of ['Ground', 'Fringe']) {
    for (let at = 0; at < 70; at++) {
      const [column, row] = [at % 7, 21 + Math.floor(at / 7)];
      expect(after.tile(name, column, row)).toBeUndefined();
      expect(after.tile(name, column + 12, row)).toBe(
        before.tile(name, column, row) ?? before.tile(name, column + 12, row),
      );
    }
  }
  expect(before.inCorner.length).toBeGreaterThan(5);
  for (const { id, transform_3d } of before.inCorner)
    expect(after.entities.find((entity) => entity.id === id).transform_3d.position[0]).toBeCloseTo(
      transform_3d.position[0] + 12,
      3,
    );
  await page.keyboard.press('Control+z');
  expect((await read()).entities).toEqual(before.entities);

  await page.keyboard.press('Escape');
  await panel.getByRole('button', { name: 'Add Layer' }).click();
  await layers.nth(1).filter({ hasText: 'Layer 3' }).dblclick();
  await page.keyboard.type('Paths\n');
  await layers.nth(1).dragTo(layers.first());
  await expect(layers).toHaveText(['Paths', 'Fringe', 'Ground']);
  await dragOverCells(panel.getByRole('application', { name: 'Tile palette' }), [24, 12], [16, 6], [19, 9]);
  await panel.getByRole('button', { name: 'Save Stamp' }).click();
  await page.keyboard.type('tree\n');
  await expect(panel.getByRole('button', { name: 'tree', exact: true })).toBeVisible();
  await panel.getByRole('button', { name: 'Dim Other Layers' }).click();
  await panel.getByRole('button', { name: 'Lock layer Ground' }).click();
  await click(cell(20, 20));
  expect((await read()).tile('Paths', 20, 20)).toBeDefined();
  await panel.getByRole('button', { name: 'Hide layer Fringe' }).click();
  await surface.press('k');
  await drag([22.6, 0], [18, 0]);
  await expect(page.getByRole('region', { name: 'History' })).toContainText('Resize map');
});
