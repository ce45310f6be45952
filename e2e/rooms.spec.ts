import { PNG } from 'pngjs';
import { DECLARATIONS, room, thing } from '../tests/rooms/support';
import { expect, test } from './support';

test('a world map is made with the mouse, shows its rooms as they are, and links them', async ({
  launch,
}) => {
  const kiln = await launch({
    files: {
      'kiln.components.json': DECLARATIONS,
      'hall.scene': room([thing('door', { name: 'Gold Door' })]),
    },
    open: 'hall.scene',
  });
  const { page } = kiln;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const surface = page.getByRole('application', { name: 'Scene' });
  const colourAt = async (dx: number) => [
    ...PNG.sync
      .read(await page.screenshot({ clip: { x: x + dx, y: y + 20, width: 1, height: 1 } }))
      .data.subarray(0, 3),
  ];
  const paint = async (colour: string) => {
    await page.getByRole('textbox', { name: /^Background/ }).fill(colour);
    await page.keyboard.press('Enter');
  };

  await paint('#ff0000ff');
  await expect(page.getByRole('button', { name: /^Undo/ })).toBeEnabled();
  const box = await surface.boundingBox();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  // A grid line runs through the centre.
  await expect.poll(() => colourAt(10)).toEqual([255, 0, 0]);
  await button('World Map').click();
  await button('Create').click();
  await expect(page.getByRole('toolbar', { name: 'World map tools' })).toBeVisible();
  await expect.poll(() => colourAt(0), 'the unsaved background').toEqual([255, 0, 0]);

  // The hall is 10 units wide, so 160 pixels at actual size.
  await surface.press('0');
  await expect.poll(() => colourAt(85)).not.toEqual([255, 0, 0]);
  await page.mouse.click(x + 80 + 18, y);
  await page.keyboard.type('Cave');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('treeitem', { name: 'Cave', exact: true })).toBeVisible();
  await expect(page.getByRole('textbox', { name: 'Scene', exact: true })).toHaveValue('cave.scene');
  await expect(page.getByText('10 × 6 units')).toBeVisible();
  await page.mouse.dblclick(x + 160, y);
  await expect.poll(() => kiln.title()).toContain('cave.scene');
  await paint('#0000ffff');

  await page.getByRole('button', { name: 'Add Room Fields…' }).click();
  await page.getByRole('option', { name: 'Switch' }).click();
  await button('Opens').click();
  await page.getByRole('option', { name: 'In another room…' }).click();
  await page.keyboard.type('gold');
  await page.getByRole('option', { name: 'Gold Door' }).click();
  await expect(button('Opens')).toHaveAccessibleDescription('Gold Door in hall');
  await button('Go to Opens').click();
  await expect(page.getByRole('treeitem', { name: 'Gold Door' })).toHaveAttribute('aria-selected', 'true');

  await surface.press('Shift+W');
  await expect.poll(() => colourAt(160), 'the picture is painted again').toEqual([0, 0, 255]);
  await kiln.menu('File', 'Save All');
  await expect.poll(() => kiln.read('cave.scene')).toContain('"opens": "hall.scene#door"');
  expect(JSON.parse(kiln.read('world.worldmap')).entities.map(({ name }) => name)).toEqual(['Cave', 'hall']);
});
