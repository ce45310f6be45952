import fs from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Game } from '../core/play';
import { fromRoot } from '../scripts/root';
import { kiln as command } from '../tests/support/cli';
import { expect, temporaryFolder, test } from './support';
import { CHROMIUM, launchChromium } from './support/chromium';

declare const kilnPlayer: { game: Game };
declare const loudness: () => number;

const document = (entities: object[], version = 10): string =>
  JSON.stringify({ format_version: version, entities });
const thing = (id: string, x: number, y: number, fill: number[]): object => ({
  id,
  name: id,
  transform_3d: { position: [x, y, 0] },
  components: { 'sindri.shape': { fill } },
});
const room = (color: number[]): object => ({
  id: 'kiln-room',
  components: { 'kiln.room': { origin: [-6, -4], size: [12, 8], color } },
});
const sound = (clip: string): object => ({
  id: clip.split('.')[0],
  components: { 'sindri.audio.source': { clip, autoplay: true, looping: true } },
});
const place = (id: string, x: number): object => ({
  id,
  components: { 'kiln.place': { scene: `${id}.scene`, position: [x, 0] } },
});

const files = {
  'hall.scene': document([
    room([0.2, 0.3, 0.2, 1]),
    sound('tone.ogg'),
    sound('broken.wav'),
    thing('hero', 3, -2, [1, 1, 1, 1]),
    thing('lever', -4, 2, [1, 0.8, 0, 1]),
    thing('guard', 0, 0, [1, 0, 0, 1]),
  ]),
  'yard.scene': document([room([0.3, 0.2, 0.2, 1]), sound('tone.mp3')]),
  'land.worldmap': document([place('hall', 0), place('yard', 12)], 1),
  'tone.ogg': fs.readFileSync(fromRoot('fixtures/sounds/tone.ogg')),
  'tone.mp3': fs.readFileSync(fromRoot('fixtures/sounds/tone.mp3')),
  'broken.wav': 'not a sound',
};

test('a game made from templates takes edits as it plays, and its export walks through rooms with sound', async ({
  launch,
}) => {
  const kiln = await launch({ files, open: 'hall.scene' });
  const { page } = kiln;
  const select = (name: string): Promise<void> => page.getByRole('treeitem', { name }).first().click();
  for (const [entity, template] of [
    ['hero', 'Top-down player'],
    ['guard', 'Patrol'],
    ['lever', 'Trigger'],
  ]) {
    await select(entity);
    await kiln.menu('Entity', 'New Script…');
    await page.getByRole('radio', { name: template }).check();
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  const scene = page.getByRole('application', { name: 'Scene' });
  await page.getByRole('button', { name: 'Pick Target in the viewport' }).click();
  await scene.click();
  await expect(page.getByRole('button', { name: 'Target', exact: true })).toHaveText('guard');
  await page.getByRole('treeitem', { name: 'tone.ogg' }).click();
  await expect(page.getByRole('group', { name: 'Selected sound' })).toContainText('0.5 s');

  await kiln.menu('Tools', 'Project Components…');
  await page.getByRole('button', { name: 'Enums…' }).waitFor();
  await page.getByRole('button', { name: 'Enums…' }).click();
  await page.getByRole('button', { name: 'Add Enum' }).click();
  await page.getByRole('textbox', { name: 'Name of the enum' }).fill('Item');
  await page.getByRole('textbox', { name: 'Name of value 1' }).fill('key');
  await page.getByRole('dialog', { name: 'Project Enums' }).getByRole('button', { name: 'Save' }).click();
  await page
    .getByRole('dialog', { name: 'Project Components' })
    .getByRole('button', { name: 'Cancel' })
    .click();
  expect(JSON.parse(kiln.read('kiln.components.json')).enums).toEqual({ Item: [{ name: 'key' }] });

  const opened = kiln.app.waitForEvent('window');
  await page.keyboard.press('F5');
  const game = await opened;
  await expect(page.getByRole('status', { name: 'Game' })).toContainText('Playing');
  await page.getByRole('button', { name: 'Edit Beside It' }).click();
  await kiln.menu('Entity', 'Add', 'Polygon');
  for (const [x, y] of [
    [30, 30],
    [110, 40],
    [70, 60],
    [60, 110],
  ])
    await scene.click({ position: { x, y } });
  await page.keyboard.press('Enter');
  await expect
    .poll(() => game.evaluate(() => kilnPlayer.game.world.entities().some(({ name }) => name === 'Polygon')))
    .toBe(true);
  await kiln.request('play.stop', {});
  await kiln.menu('File', 'Save');

  test.skip(!CHROMIUM, 'Chromium is not installed; KILN_CHROMIUM can name it.');
  const out = join(temporaryFolder(), 'web');
  await expect.poll(() => kiln.request('files.unsaved', {})).toEqual([]);
  expect(command(['export', kiln.path('hall.scene'), '--out', out, '--web']).status).toBe(0);
  const browser = await launchChromium();
  try {
    const web = await browser.newPage({ viewport: { width: 320, height: 200 } });
    // Listens in on whatever reaches the loudspeaker.
    await web.addInitScript(`{
      let ear;
      const { connect } = AudioNode.prototype;
      AudioNode.prototype.connect = function (to) {
        if (to instanceof AudioDestinationNode) connect.call(this, (ear ??= new AnalyserNode(this.context)));
        return connect.call(this, to);
      };
      globalThis.loudness = () => {
        const samples = new Float32Array(2048);
        ear?.getFloatTimeDomainData(samples);
        return Math.max(...samples);
      };
    }`);
    await web.goto(pathToFileURL(join(out, 'index.html')).href);
    await expect(web.locator('canvas')).toBeVisible();
    expect(await web.evaluate(() => loudness())).toBe(0);
    await web.keyboard.down('ArrowRight');
    await expect.poll(() => web.evaluate(() => kilnPlayer.game.scene)).toBe('yard.scene');
    await expect.poll(() => web.evaluate(() => loudness())).toBeGreaterThan(0.3);
    await web.keyboard.up('ArrowRight');
    await web.evaluate('navigator.getGamepads = () => [null, { buttons: [], axes: [-1, 0] }]');
    await expect.poll(() => web.evaluate(() => kilnPlayer.game.scene)).toBe('hall.scene');
    await expect.poll(() => web.evaluate(() => loudness())).toBeGreaterThan(0.3);
    expect(await web.locator('canvas').boundingBox(), 'the room is all that shows').toEqual({
      x: 10,
      y: 0,
      width: 300,
      height: 200,
    });
    expect(await web.evaluate(() => kilnPlayer.game.problems)).toMatchObject([
      { code: 'unreadable-sound', file: 'broken.wav' },
    ]);

    // The bundled example, from the village into the woods.
    const example = join(temporaryFolder(), 'web');
    const map = fromRoot('resources/examples/adventure/world.worldmap');
    expect(command(['export', map, '--out', example, '--web']).status).toBe(0);
    await web.goto(pathToFileURL(join(example, 'index.html')).href);
    await expect(web.locator('canvas')).toBeVisible();
    expect(await web.evaluate(() => loudness())).toBe(0);
    await web.keyboard.down('ArrowRight');
    await expect.poll(() => web.evaluate(() => loudness()), { intervals: [50] }).toBeGreaterThan(0.02);
    await expect.poll(() => web.evaluate(() => kilnPlayer.game.scene)).toBe('rooms/woods.scene');
    expect(await web.evaluate(() => kilnPlayer.game.problems)).toEqual([]);
  } finally {
    await browser.close();
  }
});
