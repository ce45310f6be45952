import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { PNG } from 'pngjs';
import { expect, test } from './support';

type Rgba = readonly [number, number, number, number];
const RED: Rgba = [255, 0, 0, 255];
const BLUE: Rgba = [0, 0, 255, 255];

function png(width: number, height: number, colourAt: (x: number, y: number) => Rgba): Buffer {
  const image = new PNG({ width, height });
  for (let at = 0; at < width * height; at++)
    image.data.set(colourAt(at % width, Math.floor(at / width)), at * 4);
  return PNG.sync.write(image);
}

function thumbnailColour(row: Locator): Promise<number[]> {
  return row
    .locator('canvas')
    .evaluate((canvas: HTMLCanvasElement) => [...canvas.getContext('2d')!.getImageData(10, 10, 1, 1).data]);
}

test('images are dropped in, sliced, placed, renamed and moved', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'level.scene': '{"format_version": 10, "entities": []}',
      'été~ #1/coin #2.png': png(16, 16, () => RED),
      'damaged.png': 'not an image',
    },
  });
  const { page } = kiln;
  const assets = page.getByRole('region', { name: 'Assets' });
  const row = (name: string): Locator => assets.getByRole('treeitem', { name, exact: true });
  const dialog = page.getByRole('dialog');

  await test.step('Copy Path fills the clipboard', async () => {
    await row('coin #2.png').click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Copy Path' }).click();
    await expect.poll(() => kiln.inMain(({ clipboard }) => clipboard.readText())).toBe('été~ #1/coin #2.png');
  });

  await test.step('D7: a thumbnail shows under an awkward name, and follows its file', async () => {
    await expect.poll(() => thumbnailColour(row('coin #2.png'))).toEqual(RED);
    kiln.write(
      'été~ #1/coin #2.png',
      png(16, 16, () => BLUE),
    );
    await expect.poll(() => thumbnailColour(row('coin #2.png'))).toEqual(BLUE);
    await row('damaged.png').click();
    await expect(assets.getByRole('group', { name: 'Selected image' })).toContainText('damaged');
  });

  await test.step('a file from the desktop lands in a new folder', async () => {
    await assets.getByRole('button', { name: 'New file or folder' }).click();
    await page.getByRole('menuitem', { name: 'New Folder' }).click();
    await dialog.getByRole('textbox').fill('art');
    await page.keyboard.press('Enter');
    const strip = png(64, 16, (x) => (x % 16 < 2 ? [0, 0, 0, 0] : x < 16 ? RED : BLUE));
    const dataTransfer = await page.evaluateHandle(
      (bytes) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], 'hero.png'));
        return transfer;
      },
      [...strip],
    );
    await row('art').dispatchEvent('drop', { dataTransfer });
    await expect(row('hero.png')).toHaveAttribute('aria-selected', 'true');
    expect(fs.readFileSync(kiln.path('art/hero.png')).equals(strip)).toBe(true);
  });

  await test.step('the slicer finds sprites, cuts a grid, plays it and writes the sheet', async () => {
    await row('hero.png').dblclick();
    await dialog.getByRole('checkbox', { name: 'Cut into a grid' }).uncheck();
    await dialog.getByRole('button', { name: 'Find Sprites' }).click();
    await expect(dialog).toContainText('4 frames');
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await expect(dialog.getByRole('button', { name: 'Save Sheet' })).toBeDisabled();
    await dialog.getByRole('checkbox', { name: 'Cut into a grid' }).check();
    await expect(dialog.getByRole('spinbutton', { name: 'Cell width' })).toHaveValue('16');

    const frames = dialog.getByRole('application', { name: 'Frames' });
    await frames.click({ position: { x: 5, y: 5 } });
    await frames.press('Shift+ArrowRight');
    await dialog.getByRole('textbox', { name: 'Frame name' }).fill('run');
    await page.keyboard.press('Enter');
    for (const name of ['run_0', 'run_1']) {
      await page.waitForFunction(
        (name) => document.querySelector(`[aria-label="Animation preview"][data-frame="${name}"]`),
        name,
      );
    }
    await dialog.getByRole('button', { name: 'Save Sheet' }).click();
    await expect.poll(() => thumbnailColour(row('run_0'))).toEqual(RED);
    expect(JSON.parse(kiln.read('art/hero.sheet')).grid).toMatchObject({
      columns: 4,
      rows: 1,
      names: ['run_0', 'run_1'],
    });
  });

  await test.step('a frame is dragged into the scene', async () => {
    await row('run_1').dragTo(page.getByRole('region', { name: 'Viewport' }));
    await expect(page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem')).toHaveCount(1);
    await page.keyboard.press('Control+S');
    await expect.poll(() => kiln.read('level.scene')).toContain('"art/hero.png#run_1"');
  });

  await test.step('A1: a renamed frame is followed in the open scene and in a closed prefab', async () => {
    const animation = { clips: { run: { frames: ['run_0', 'run_1'], seconds_per_frame: 0.1 } } };
    const components = { 'sindri.sprite': { texture: 'art/hero.png' }, 'sindri.animation.sprite': animation };
    kiln.write('a.prefab', JSON.stringify({ format_version: 1, entities: [{ id: 'a', components }] }));
    kiln.write('a.ts', 'export const frame = "run_0";');
    await expect(row('a.prefab')).toBeVisible();
    await expect(row('a.ts')).toBeVisible();
    await row('hero.png').dblclick();
    await dialog.getByRole('application', { name: 'Frames' }).click({ position: { x: 5, y: 5 } });
    for (const name of ['stand', 'idle']) {
      await dialog.getByRole('textbox', { name: 'Frame name' }).fill(name);
      await page.keyboard.press('Enter');
    }
    await dialog.getByRole('application', { name: 'Frames' }).press('ArrowRight');
    await dialog.getByRole('textbox', { name: 'Frame name' }).fill('dash');
    await page.keyboard.press('Enter');
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    const question = page.getByRole('dialog', { name: 'Discard the changes to this sheet?' });
    await question.getByRole('button', { name: 'Cancel' }).click();
    await dialog.getByRole('button', { name: 'Save Sheet' }).click();
    await expect(page.getByRole('dialog', { name: 'Check these names' })).toContainText('a.ts:1');
    await page.keyboard.press('Escape');
    expect(kiln.read('a.prefab')).toContain('["idle","dash"]');
    expect(kiln.read('level.scene')).toContain('"art/hero.png#dash"');
  });

  await test.step('references and the sheet follow a rename and a move', async () => {
    await row('hero.png').click();
    await page.keyboard.press('F2');
    await dialog.getByRole('textbox').fill('a/b');
    await expect(dialog.getByRole('alert')).toContainText('cannot contain');
    await dialog.getByRole('textbox').fill('knight.png');
    await page.keyboard.press('Enter');
    await expect.poll(() => kiln.read('level.scene')).toContain('"art/knight.png#dash"');
    await row('knight.png').click();
    await page.keyboard.press('ArrowLeft');
    await row('art').dragTo(row('été~ #1'));
    await expect.poll(() => kiln.read('level.scene')).toContain('"été~ #1/art/knight.png#dash"');
    expect(fs.readdirSync(kiln.path('été~ #1/art'))).toEqual(['knight.png', 'knight.sheet']);
  });

  await test.step('Delete here asks about the file, and leaves the selected entity alone', async () => {
    await page.keyboard.press('End');
    await assets.getByRole('tree').press('Delete');
    await dialog.getByRole('button', { name: 'Cancel' }).click();
    await expect(page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem')).toHaveCount(1);
  });
});

test('a folder of 20,000 files is listed a screenful at a time, and searched', async ({ launch }) => {
  const files = Object.fromEntries(Array.from({ length: 20_000 }, (_, index) => [`notes/n${index}.txt`, '']));
  const { page } = await launch({ files });
  const assets = page.getByRole('region', { name: 'Assets' });
  await assets.getByRole('treeitem', { name: 'notes' }).click();
  await page.keyboard.press('End');
  await expect(assets.getByRole('treeitem', { name: 'n19999.txt' })).toBeInViewport();
  expect(await assets.getByRole('treeitem').count()).toBeLessThan(60);
  await assets.getByRole('searchbox').fill('n12345');
  await expect(assets.getByRole('treeitem')).toHaveAccessibleName('n12345.txt');
});
