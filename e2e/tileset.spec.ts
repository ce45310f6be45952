import fs from 'node:fs';
import { join } from 'node:path';
import { readSheet, sheetTiles, terrainSetsOf } from '../core/sheet';
import { decodePng, encodePng } from '../core/sheet/png';
import { fromRoot } from '../scripts/root';
import { expect, test } from './support';
import { dragOverCells } from './viewport-driver';

const SAMPLES = fromRoot('../shared/samples');
const sample = (name: string) => fs.readFileSync(join(SAMPLES, name));

test('goes on with maps from Tiled, and sets up a tileset that was not laid out for Kiln', async ({
  launch,
}) => {
  test.skip(!fs.existsSync(SAMPLES), 'The Tiled samples are not beside the checkout.');
  test.setTimeout(400_000);
  const desert = sample('tiled-terrains/tmw_desert_spacing.png');
  const names = [
    'tiled/orthogonal-outside.tmx',
    'tiled/buch-outdoor.png',
    'tiled-terrains/desert.tmx',
    'tiled-terrains/desert.tsx',
  ];
  const grid = { columns: 8, rows: 6, size: [265, 199], margin: [1, 1], spacing: [1, 1] };
  const kiln = await launch({
    files: {
      ...Object.fromEntries(names.map((name) => [name.split('/')[1], sample(name)])),
      'main.scene': '{"format_version": 10}',
      'tmw_desert_spacing.png': desert,
      'bare.png': desert,
      'night.png': desert,
      'bare.sheet': JSON.stringify({ format_version: 1, grid }),
    },
  });
  const { page } = kiln;
  const dialog = page.getByRole('dialog');
  const surface = page.getByRole('application', { name: 'Scene' });
  const button = (name: string, within = page) => within.getByRole('button', { name, exact: true });

  /** Drags through points that are fractions of an element. */
  async function dragOver(element, ...points: number[][]) {
    const { x, y, width, height } = await element.boundingBox();
    for (const [index, [across, down]] of points.entries()) {
      await page.mouse.move(x + across * width, y + down * height, { steps: index > 0 ? 2 : 1 });
      if (index === 0) await page.mouse.down();
    }
    await page.mouse.up();
  }

  async function importMap(name: string) {
    await kiln.pickPath(kiln.path(`${name}.tmx`));
    await kiln.menu('File', 'Import Tiled Map…');
    await button('Import', dialog).click();
    await button('Done', dialog).click();
    await page.getByRole('region', { name: 'Hierarchy' }).getByRole('searchbox').fill('Ground');
    await page.getByRole('treeitem', { name: 'Ground' }).click();
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await surface.press('f');
  }

  /** The saved ground, row by row. */
  async function ground(name: string) {
    await page.keyboard.press('Control+s');
    await expect.poll(() => kiln.title()).not.toContain('●');
    const map = JSON.parse(kiln.read(`${name}.scene`)).entities.find((entity) => entity.name === 'Ground')
      .components['sindri.tilemap'];
    return { columns: map.columns, frames: map.tiles.map((tile) => map.palette[tile]) };
  }

  const patternsOf = (file: string) =>
    new Map(terrainSetsOf(readSheet(kiln.read(file)))[0].tiles.map(({ frame, pattern }) => [frame, pattern]));

  /** The pairs of neighbours whose corners differ. */
  function seams({ columns, frames }, patterns) {
    const differ = (a, b, places) =>
      patterns.has(a) &&
      patterns.has(b) &&
      places.some(([own, other]) => patterns.get(a)[own] !== patterns.get(b)[other]);
    return frames.filter(
      (frame, at) =>
        ((at + 1) % columns > 0 &&
          differ(frame, frames[at + 1], [
            [1, 7],
            [3, 5],
          ])) ||
        differ(frame, frames[at + columns], [
          [5, 7],
          [3, 1],
        ]),
    ).length;
  }

  async function paintTerrain(
    map: string,
    sheet: string,
    terrain: string,
    number: number,
    ...strokes: number[][][]
  ) {
    await importMap(map);
    const before = await ground(map);
    await button(terrain).click();
    for (const stroke of strokes) await dragOver(surface, ...stroke);
    await expect.poll(() => kiln.title()).toContain('●');
    const after = await ground(map);
    const patterns = patternsOf(sheet);
    const showing = ({ frames }) => frames.filter((frame) => patterns.get(frame)?.includes(number)).length;
    expect(after.frames).toHaveLength(before.frames.length);
    expect(showing(after)).toBeGreaterThan(showing(before) + 10);
    expect(seams(after, patterns)).toBeLessThanOrEqual(seams(before, patterns));
  }

  await test.step('the lake is widened', () =>
    paintTerrain('orthogonal-outside', 'buch-outdoor.sheet', 'Water', 4, [
      [0.5, 0.52],
      [0.72, 0.5],
      [0.72, 0.48],
      [0.5, 0.5],
      [0.5, 0.48],
      [0.72, 0.46],
    ]));
  await test.step('a brick road crosses the sand', () =>
    paintTerrain('desert', 'tmw_desert_spacing.sheet', 'Brick', 2, [
      [0.3, 0.75],
      [0.5, 0.75],
      [0.5, 0.5],
      [0.7, 0.3],
    ]));

  const sheet = dialog.getByRole('application', { name: 'Frames' });
  const pages = (name: string) => dialog.getByRole('radio', { name, exact: true }).click();
  await test.step('a terrain is set up by a layout, and by painting corners', async () => {
    await page.getByRole('treeitem', { name: 'bare.png' }).click();
    await button('Edit tile properties').click();
    await pages('Terrains');
    await button('New Terrain Set').click();
    await button('Add Terrain').click();
    await dialog.getByRole('combobox', { name: 'Brush' }).selectOption({ label: '3 × 3 block' });
    await dialog.getByRole('combobox', { name: 'Lying on' }).selectOption({ label: 'Terrain 1' });
    await dragOverCells(sheet, [8, 6], [0, 0]);
    await dialog.getByRole('combobox', { name: 'Brush' }).selectOption({ label: 'Paint by hand' });
    const at = (...points: number[][]) => points.map(([column, row]) => [column / 8, row / 6]);
    await dragOver(sheet, ...at([3.25, 2.25], [4.75, 2.25], [4.75, 3.75], [3.25, 3.75], [3.25, 2.25]));
    await dialog.getByRole('radio', { name: 'Paint Terrain 1' }).click();
    await dragOver(sheet, ...at([3.75, 2.75], [4.25, 2.75], [4.25, 3.25], [3.75, 3.25]));
    await dragOver(sheet, ...at([5.25, 3.25], [5.75, 3.25], [5.75, 3.75], [5.25, 3.75]));
    await expect(dialog.getByRole('status')).toContainText('13 of 15 patterns');
  });

  await test.step('many tiles get collision, an animation and data', async () => {
    await pages('Collision');
    await dragOverCells(sheet, [8, 6], [0, 3], [2, 3]);
    await button('Slope up').click();
    await dragOverCells(sheet, [8, 6], [6, 3]);
    await pages('Draw a polygon');
    const shapes = dialog.getByRole('application', { name: 'Collision shapes' });
    for (const corner of [
      [0.25, 0.25],
      [0.75, 0.75],
      [0.75, 0.25],
      [0.25, 0.75],
      [0.25, 0.25],
    ])
      await dragOver(shapes, corner);
    await expect(dialog.getByRole('alert')).toContainText('"30" crosses itself');
    await page.keyboard.press('Control+z');
    await expect(dialog.getByRole('alert')).toHaveCount(0);

    await pages('Animation');
    const steps = dialog.getByRole('list', { name: 'Animation frames' });
    for (const across of [6.5, 7.5]) {
      const { width, height } = await sheet.boundingBox();
      await sheet.dragTo(steps.getByText('Drag frames'), {
        sourcePosition: { x: (across * width) / 8, y: (3.5 * height) / 6 },
      });
    }
    await expect(steps.getByRole('listitem')).toHaveCount(2);

    await pages('Data');
    for (const [name, text] of [
      ['New tag', 'prickly'],
      ['Weight', '0.5'],
      ['New field', 'hurts'],
    ]) {
      await dialog.getByRole('textbox', { name }).fill(text);
      await page.keyboard.press('Enter');
    }
    await dialog.getByRole('checkbox', { name: 'hurts' }).click();
    await button('Save Tileset').click();
    await expect(dialog).toHaveCount(0);

    const tiles = sheetTiles(readSheet(kiln.read('bare.sheet')));
    expect(['24', '25', '26'].map((name) => tiles.get(name).collision[0].shape)).toEqual([
      'polygon',
      'polygon',
      'polygon',
    ]);
    expect(tiles.get('30')).toMatchObject({
      collision: [],
      animation: [{ frame: '30' }, { frame: '31' }],
      weight: 0.5,
      tags: ['prickly'],
      data: { hurts: true },
    });
    const [own, tiled] = [patternsOf('bare.sheet'), patternsOf('tmw_desert_spacing.sheet')];
    expect(own.size).toBe(14);
    for (const [frame, pattern] of own) expect(pattern, frame).toEqual(tiled.get(frame));
  });

  await test.step('a recolour reuses the sheet, and its animated tile plays in the viewport', async () => {
    const swap = async (value: string) => {
      await page.getByRole('tab', { name: 'Inspector' }).click();
      await button('Choose Texture').click();
      await page.getByRole('option', { name: value }).click();
    };
    await swap('bare.png');
    await swap('night.png');
    await button('Reuse the Sheet').click();
    await expect
      .poll(() => fs.existsSync(kiln.path('night.sheet')) && kiln.read('night.sheet'))
      .toBe(kiln.read('bare.sheet'));
    let [last, changes] = ['', 0];
    await expect(page.getByRole('button', { name: 'Reuse the Sheet' })).toHaveCount(0);
    const countChange = async () => {
      const picture = (await surface.screenshot()).toString('base64');
      if (picture !== last) [last, changes] = [picture, changes + 1];
      return changes;
    };
    await expect.poll(countChange, { intervals: [70], timeout: 60_000 }).toBeGreaterThan(4);
    await swap('tmw_desert_spacing.png');
  });

  await test.step('a free frame keeps the grid, and is found by its name', async () => {
    await page.getByRole('treeitem', { name: 'bare.png' }).dblclick();
    await button('Free Frame').click();
    await dragOverCells(sheet, [8, 6], [6, 4], [7, 5]);
    await dialog.getByRole('textbox', { name: 'Frame name' }).fill('thicket');
    await page.keyboard.press('Enter');
    await button('Save Sheet').click();
    const search = page.getByRole('searchbox', { name: 'Search files' });
    await search.fill('thick');
    await expect(page.getByRole('tree', { name: 'Project files' }).getByRole('treeitem')).toHaveText([
      /thicket\s*bare.png/,
    ]);
    expect(readSheet(kiln.read('bare.sheet')).grid).toMatchObject(grid);
    await search.fill('png');
  });

  await test.step('the image grows, and a change that would break the map asks first', async () => {
    const { width, height, data } = decodePng(desert);
    const wider = new Uint8Array((width + 66) * height * 4);
    for (let row = 0; row < height; row++)
      wider.set(data.subarray(row * width * 4, (row + 1) * width * 4), row * (width + 66) * 4);
    kiln.write('tmw_desert_spacing.png', encodePng({ width: width + 66, height, data: wider }));
    await page.getByRole('treeitem', { name: 'tmw_desert_spacing.png' }).click();
    await expect(page.getByRole('group', { name: 'Selected image' })).toContainText('60 frames');
    await page.getByRole('treeitem', { name: 'buch-outdoor.png' }).click();
    await expect(page.getByRole('img', { name: 'Frames of the image' })).toBeVisible();
    const before = kiln.read('buch-outdoor.sheet');
    await button('Slice').click();
    await dialog.getByLabel('Columns', { exact: true }).fill('12');
    await button('Save Sheet').click();
    await expect(page.getByText('orthogonal-outside.scene: ')).toBeVisible();
    await button('Save Anyway').click();
    await expect.poll(() => kiln.read('buch-outdoor.sheet')).not.toBe(before);
    await expect(dialog).toHaveCount(0);
    await kiln.menu('Edit', 'Undo Sheet Change');
    await expect.poll(() => kiln.read('buch-outdoor.sheet')).toBe(before);
  });
});
