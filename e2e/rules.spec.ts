import fs from 'node:fs';
import { fromRoot } from '../scripts/root';
import { expect, test } from './support';
import { picture } from './support/picture';
import { dragOverCells, driveViewport } from './viewport-driver';

const files = {
  'level.scene': JSON.stringify({ format_version: 10, entities: [] }),
  'tiles.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/tiles.png')),
};

/** The middle of a cell of a new grid, which lies round the origin. */
const cell = (column: number, row: number) => [column - 11.5, 6.5 - row] as const;

test('paints values, and edits their rules while the level follows', async ({ launch }) => {
  test.slow();
  const kiln = await launch({ files });
  const { page } = kiln;
  const { click, drag, saved, screen } = await driveViewport(kiln, 'level.scene', 32, 2);
  const [panel, dialog] = [page.getByRole('region', { name: 'Rules' }), page.getByRole('dialog')];
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const row = (index: number) => panel.getByRole('listbox').getByRole('option').nth(index);
  const sheet = (within) => within.getByRole('application');

  /** Each cell's tiles from back to front. */
  async function tiles(column: number, row: number, count: number): Promise<string> {
    const maps = Object.values(await saved()).flatMap(({ components }) => components['sindri.tilemap'] ?? []);
    const at = (x: number) =>
      maps.flatMap((map) => map.palette[map.tiles[row * map.columns + x]] ?? []).join('+');
    return Array.from({ length: count }, (_, step) => at(column + step) || '.').join(' ');
  }

  await test.step('a grid of two values', async () => {
    await kiln.menu('Entity', 'Add', 'Value Grid');
    await button('Tile Rectangle').click();
    await drag(cell(2, 7), cell(9, 10));
    await drag(cell(14, 6), cell(21, 10));
    await button('New Value').click();
    await dialog.getByRole('textbox').fill('water');
    await page.keyboard.press('Enter');
    await expect(button('water')).toHaveAttribute('aria-pressed', 'true');
    await drag(cell(10, 8), cell(13, 10));
  });

  await test.step('a whole set from a layout', async () => {
    await button('New Rule Layer').click();
    await button('Create').click();
    await button('Start from a Layout').click();
    await dragOverCells(sheet(dialog), [8, 4], [0, 0], [3, 3]);
    await button('Add Rules').click();
    await expect(panel.getByRole('listbox').getByRole('option')).toHaveCount(17);
    expect(await tiles(1, 7, 4)).toBe('. 1 2 2');
  });

  await test.step('rules by hand', async () => {
    await button('New Rule').click();
    await panel.getByRole('button', { name: 'water', exact: true }).click();
    await button('Column 2, row 2: wall').click();
    await button('Column 2, row 1: anything').click({ button: 'right' });
    await dragOverCells(sheet(panel), [8, 4], [4, 0]);
    await button('New Rule').click();
    await button('Column 2, row 2: wall').click();
    await dragOverCells(sheet(panel), [8, 4], [5, 0]);
    expect(await tiles(9, 8, 3)).toBe('11 5 5');
    await row(1).dragTo(row(2), { targetPosition: { x: 80, y: 26 } });
    expect([await tiles(10, 8, 2), await tiles(10, 9, 2)]).toEqual(['4 4', '5 5']);
    await row(1).click();
    await picture(page, 'rules');
    await page.keyboard.press('Control+z');
    expect(await tiles(10, 8, 2)).toBe('5 5');
    await page.keyboard.press('Control+Shift+z');
  });

  await test.step('the art under the brush', async () => {
    await button('Tile Brush').click();
    await page
      .getByRole('group', { name: 'Values', exact: true })
      .getByRole('button', { name: 'wall', exact: true })
      .click();
    await drag(cell(4, 3), cell(7, 3));
    expect(await tiles(3, 3, 6)).toBe('. 25 26 26 27 .');
    await page.mouse.move(...screen(cell(11, 8)));
    await expect(row(1)).toHaveClass(/pointed/);
  });

  await test.step('a pin, a rule from it, and the eraser', async () => {
    await button('Paint over Ground art').click();
    await dragOverCells(sheet(page.getByRole('region', { name: 'Tiles' })), [8, 4], [5, 1]);
    await click(cell(4, 9));
    await click(cell(16, 7));
    expect(await tiles(3, 9, 3)).toBe('10 13 10');
    await button('Tile Eraser').click();
    await click(cell(16, 7));
    expect(await tiles(16, 7, 1)).toBe('10');
    await button('Rule from a Painted Example').click();
    await click(cell(4, 9));
    await panel.getByRole('radio', { name: 'Settings' }).click();
    await panel.getByRole('spinbutton', { name: 'Chance %' }).fill('90');
    await expect(row(1)).toContainText('90%');
    await panel.getByRole('checkbox', { name: 'Stack' }).check();
    expect((await tiles(15, 8, 6)) + (await tiles(15, 9, 6)) + (await tiles(3, 8, 6))).toContain('10+13');
    const layer = Object.values(await saved()).find(({ name }) => name === 'Ground art');
    expect(layer.editor.build.pins).toBeUndefined();
    expect(JSON.parse(kiln.read('rules/ground.rules')).groups[0].rules).toHaveLength(19);
  });
});
