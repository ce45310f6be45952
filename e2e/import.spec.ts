import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { fromRoot } from '../scripts/root';
import { aseprite, cel, layer as artLayer, tags } from '../tests/support/aseprite';
import { ART, cells, layer, map, PLAIN } from '../tests/import/maps';
import { expect, temporaryFolder, test } from './support';

const LEVEL = map(
  `${PLAIN}${layer('Ground', cells([1, 2, 0, 3]), 'mode="multiply"')}
<objectgroup name="Areas"><object id="1" name="Pond" x="20" y="20"><polygon points="0,0 60,10 40,50"/></object></objectgroup>`,
  { backgroundcolor: '#203040' },
);

test('File > Import opens the map as a scene, and lists what was not carried over', async ({ launch }) => {
  const outside = temporaryFolder({
    'pack/maps/cave.tmx': LEVEL.replace('plain.png', '../../art/plain.png'),
    'pack/maps/broken.tmx': map(layer('Ground', [1])),
    'art/plain.png': ART['plain.png'],
  });
  const kiln = await launch({ files: { 'main.scene': '{"format_version": 10}' } });
  const { page } = kiln;
  const dialog = page.getByRole('dialog');
  const start = async (name: string): Promise<void> => {
    await kiln.pickPath(join(outside, `pack/maps/${name}.tmx`));
    await kiln.menu('File', 'Import Tiled Map…');
    await expect(dialog.getByRole('textbox')).toHaveValue(`${name}.scene`);
    await dialog.getByRole('button', { name: 'Import' }).click();
  };

  await start('broken');
  await expect(dialog).toContainText('broken.tmx:3:1: The layer holds 1 cells');
  await page.keyboard.press('Escape');
  expect(existsSync(join(kiln.project, 'broken.scene'))).toBe(false);

  await start('cave');
  await expect(dialog).toContainText('outside the folders that this map may read');
  await kiln.pickPath(join(outside, 'art'));
  await dialog.getByRole('button', { name: 'Allow a Folder…' }).click();
  await expect(dialog.getByRole('list', { name: 'Not carried over' }).getByRole('listitem')).toHaveText([
    /blend mode "multiply"/,
    /background colour/,
  ]);
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByRole('tab', { name: /cave/, selected: true })).toBeVisible();
  expect(readFileSync(join(kiln.project, 'art/plain.png'))).toEqual(ART['plain.png']);

  const tree = page.getByRole('tree', { name: 'Hierarchy' });
  await tree.getByRole('treeitem', { name: 'cave' }).click();
  await page.getByRole('region', { name: 'Hierarchy' }).getByRole('searchbox').fill('Pond');
  await tree.getByRole('treeitem', { name: 'Pond' }).click();
  await expect(page.getByRole('region', { name: 'Inspector' })).toContainText('Outline');

  await start('cave');
  await expect(dialog).toContainText('Replace cave.scene?');
});

test('File > Import makes a world map of an LDtk project, and an Aseprite file is an image', async ({
  launch,
}) => {
  const samples = fromRoot('../shared/samples/ldtk');
  test.skip(!existsSync(samples), 'The LDtk samples are not in ../shared.');
  const dot = (colour) => cel(0, [16, 16], Array(256).fill(colour).flat());
  const hero = aseprite(
    [16, 16],
    [
      [100, artLayer(), tags(['run', 0, 1]), dot([255, 0, 255, 255])],
      [100, dot([0, 255, 0, 255])],
    ],
  );
  const kiln = await launch({ files: { 'main.scene': '{"format_version": 10}', 'hero.aseprite': hero } });
  const { page } = kiln;
  const dialog = page.getByRole('dialog');
  await kiln.pickPath(join(samples, 'Typical_TopDown_example.ldtk'));
  await kiln.menu('File', 'Import LDtk Project…');
  await dialog.getByRole('button', { name: 'Import' }).click();
  await expect(dialog).toContainText('that decoration will then move');
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(page.getByText('World_Level_1').first()).toBeVisible();

  await kiln.request('files.open', { path: 'World_Level_0.scene' });
  await page.getByRole('region', { name: 'Assets' }).getByRole('searchbox').fill('hero');
  await page.getByRole('treeitem', { name: 'hero.aseprite' }).click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Add to Scene' }).click();
  const frame = page.getByRole('button', { name: 'Edit clip run' }).locator('> svg').first();
  await frame.scrollIntoViewIfNeeded();
  const centreOf = ({ width, height, data }) => [
    ...data.subarray(((height >> 1) * width + (width >> 1)) * 4).subarray(0, 3),
  ];
  await expect.poll(async () => centreOf(PNG.sync.read(await frame.screenshot()))).toEqual([255, 0, 255]);
});
