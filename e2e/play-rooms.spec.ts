import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Game } from '../core/play';
import { kiln as command } from '../tests/support/cli';
import { expect, temporaryFolder, test } from './support';
import { CHROMIUM, launchChromium } from './support/chromium';

declare const kilnPlayer: { game: Game };
declare const loudness: () => number;

/** A second of a square wave, in 8 bits. */
function tone(): Buffer {
  const header = Buffer.from('RIFF....WAVEfmt ....................data....');
  [
    [4, 8036],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 8000],
    [32, 0x80001],
    [40, 8000],
  ].forEach(([at, value]) => header.writeUInt32LE(value, at));
  return Buffer.concat([
    header,
    Buffer.from(Array.from({ length: 8000 }, (_, index) => (index % 20 < 10 ? 64 : 192))),
  ]);
}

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
const sound = (id: string): object => ({
  id,
  components: { 'sindri.audio.source': { clip: `${id}.wav`, autoplay: true, looping: true } },
});
const place = (id: string, x: number): object => ({
  id,
  components: { 'kiln.place': { scene: `${id}.scene`, position: [x, 0] } },
});

const files = {
  'hall.scene': document([
    room([0.2, 0.3, 0.2, 1]),
    sound('tune'),
    sound('broken'),
    thing('hero', 3, -2, [1, 1, 1, 1]),
    thing('lever', -4, 2, [1, 0.8, 0, 1]),
    thing('guard', 0, 0, [1, 0, 0, 1]),
  ]),
  'yard.scene': document([room([0.3, 0.2, 0.2, 1]), sound('tune')]),
  'land.worldmap': document([place('hall', 0), place('yard', 12)], 1),
  'tune.wav': tone(),
  'broken.wav': 'not a sound',
};

test('a game made from templates takes edits as it plays, and its export walks through rooms with sound', async ({
  launch,
}, info) => {
  const kiln = await launch({ files, open: 'hall.scene' });
  const { page } = kiln;
  const shot = (name: string): Promise<unknown> => page.screenshot({ path: info.outputPath(`${name}.png`) });
  const select = (name: string): Promise<void> => page.getByRole('treeitem', { name }).first().click();
  for (const [entity, template] of [
    ['hero', 'Top-down player'],
    ['guard', 'Patrol'],
    ['lever', 'Trigger'],
  ]) {
    await select(entity);
    await kiln.menu('Entity', 'New Script…');
    await page.getByRole('radio', { name: template }).check();
    if (entity === 'lever') await shot('templates');
    await page.getByRole('button', { name: 'Create', exact: true }).click();
    await expect(page.getByRole('dialog')).toBeHidden();
  }
  const scene = page.getByRole('application', { name: 'Scene' });
  await page.getByRole('button', { name: 'Pick Target in the viewport' }).click();
  await scene.click();
  await expect(page.getByRole('button', { name: 'Target', exact: true })).toHaveText('guard');
  await page.getByRole('treeitem', { name: 'tune.wav' }).click();
  await expect(page.getByRole('group', { name: 'Selected sound' })).toContainText('1.0 s');
  await select('guard');
  await shot('fields');

  await kiln.menu('Tools', 'Project Components…');
  await page.getByRole('button', { name: 'Enums…' }).waitFor();
  await shot('declarations');
  await page.getByRole('button', { name: 'Enums…' }).click();
  await page.getByRole('button', { name: 'Add to Enums' }).click();
  await page.keyboard.type('Item');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Project Enums' })).toContainText('Item');
  await shot('enums');
  await page.getByRole('dialog', { name: 'Project Enums' }).getByRole('button', { name: 'Save' }).click();
  await page
    .getByRole('dialog', { name: 'Project Components' })
    .getByRole('button', { name: 'Cancel' })
    .click();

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
  await shot('beside');
  await kiln.request('play.stop', {});
  await kiln.menu('File', 'Save');

  test.skip(!CHROMIUM, 'Chromium is not installed; KILN_CHROMIUM can name it.');
  const out = join(temporaryFolder(), 'web');
  await expect(page).not.toHaveTitle(/[•●*]/);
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
    await web.keyboard.down('ArrowLeft');
    await expect.poll(() => web.evaluate(() => kilnPlayer.game.scene)).toBe('hall.scene');
    expect(await web.evaluate(() => kilnPlayer.game.problems)).toMatchObject([
      { code: 'unreadable-sound', file: 'broken.wav' },
    ]);
  } finally {
    await browser.close();
  }
});
