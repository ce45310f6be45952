import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { PNG } from 'pngjs';
import type { Game } from '../core/play';
import type { Engine } from '../core/time';
import { expect, temporaryFolder, test, type Kiln } from './support';
import { CHROMIUM, launchChromium } from './support/chromium';

declare const kilnPlayer: { game: Game; engine: Engine };

const steps = (game: Page): Promise<number> => game.evaluate(() => kilnPlayer.engine.steps);
const has = (game: Page, id: string): Promise<boolean> =>
  game.evaluate((id) => kilnPlayer.game.world.find(id) !== undefined, id);
const playerX = (game: Page): Promise<number> =>
  game.evaluate(
    () => kilnPlayer.game.world.worldTransform(kilnPlayer.game.world.require('player')).position[0],
  );

async function startGame(kiln: Kiln, start: () => Promise<void>): Promise<Page> {
  const opened = kiln.app.waitForEvent('window');
  await start();
  const game = await opened;
  await expect(kiln.page.getByRole('status', { name: 'Game' })).toContainText('Playing');
  return game;
}

async function collectFirstCoin(game: Page): Promise<void> {
  const from = await playerX(game);
  await game.keyboard.down('ArrowRight');
  await expect.poll(() => has(game, 'coin-1')).toBe(false);
  await game.keyboard.up('ArrowRight');
  expect(await playerX(game)).toBeGreaterThan(from + 2);
}

test('plays unsaved edits in a sealed view, with pause, step and slow motion, and leaves the document alone', async ({
  launch,
}) => {
  const kiln = await launch();
  const { page } = kiln;
  const controls = page.getByRole('toolbar', { name: 'Play controls' });
  await expect(controls.getByRole('button', { name: 'Play', exact: true })).toBeEnabled();
  await kiln.request('edit.delete', { document: 1, entities: ['coin-9'] });
  const history = await kiln.request('history.list', { document: 1 });

  let game = await startGame(kiln, () => page.keyboard.press('F5'));
  expect([await has(game, 'coin-9'), await has(game, 'coin-1')]).toEqual([false, true]);
  await collectFirstCoin(game);

  await test.step('no bridge and no network', async () => {
    let hits = 0;
    const server = createServer((_request, response) => response.end(String(++hits)));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    const seen = await game.evaluate(
      async (url) => ({
        globals: ['kiln', 'require', 'process', 'RTCPeerConnection'].filter((name) => name in globalThis),
        fetched: await fetch(url, { mode: 'no-cors' }).then(
          () => true,
          () => false,
        ),
      }),
      url,
    );
    server.close();
    expect({ ...seen, hits }).toEqual({ globals: [], fetched: false, hits: 0 });
  });

  await controls.getByRole('button', { name: 'Pause' }).click();
  await expect(page.getByRole('status', { name: 'Game' })).toContainText('Paused');
  const pausedAt = await steps(game);
  await controls.getByRole('button', { name: 'Step' }).click();
  await expect.poll(() => steps(game)).toBe(pausedAt + 1);
  await controls.getByRole('button', { name: 'Slow motion' }).click();
  await expect.poll(() => game.evaluate(() => kilnPlayer.engine.timeScale)).toEqual([1, 2]);
  await controls.getByRole('button', { name: 'Stop' }).click();
  await expect(page.getByRole('status', { name: 'Game' })).toBeHidden();
  expect(await kiln.request('history.list', { document: 1 })).toEqual(history);

  await controls.getByRole('button', { name: 'Play from the cursor' }).click();
  const canvas = page.getByRole('application', { name: 'Scene' });
  const { width, height } = (await canvas.boundingBox())!;
  game = await startGame(kiln, () => canvas.click({ position: { x: width * 0.8, y: height * 0.4 } }));
  expect(await playerX(game)).toBeGreaterThan(5);

  await test.step('takes edits after a rename, and a missing image is one problem', async () => {
    await kiln.request('assets.move', { from: 'level.scene', to: 'first.scene' });
    await kiln.request('edit.add', { document: 1, components: { 'sindri.sprite': { texture: 'gone.png' } } });
    await expect(page.getByRole('region', { name: 'Viewport' }).getByRole('alert')).toContainText('gone.png');
    expect(await game.evaluate(() => kilnPlayer.game.scene)).toBe('first.scene');
    await page.getByRole('button', { name: 'Stop and Show' }).click();
    const problems = page.getByRole('region', { name: 'Problems' });
    await expect(problems.getByText('Entity: The image "gone.png" is missing')).toBeVisible();
    await expect(problems.getByText('gone.png')).toHaveCount(1);
  });
});

test('a new script shows its properties, fails at its line, is stopped in an endless loop, and reads the pointer', async ({
  launch,
}) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'next.scene': '{"format_version": 10}',
      'level.scene': '{"format_version": 10, "entities": [{"id": "hero", "name": "Hero"}]}',
    },
  });
  const { page } = kiln;
  await page.getByRole('treeitem', { name: 'Hero' }).click();
  await kiln.menu('Entity', 'New Script');
  await page.getByRole('button', { name: 'Create' }).click();
  await expect(
    page.getByRole('region', { name: 'Inspector' }).getByLabel('Speed', { exact: true }),
  ).toHaveValue('4');

  const edit = (members: string): Promise<void> =>
    kiln.request('scripts.edit', {
      path: 'scripts/hero.ts',
      text: `import { defineScript } from "kiln";\nexport default defineScript({\n${members}\n});`,
    });
  await edit('start() { console.log("hello", { a: 1 }); },\nupdate() { throw new Error("Out of cheese"); }');
  await startGame(kiln, () => kiln.menu('Play', 'Play or Stop'));
  await expect(page.getByRole('region', { name: 'Viewport' }).getByRole('alert')).toContainText(
    'scripts/hero.ts:4: Out of cheese',
  );
  await expect(page.getByRole('log', { name: 'Game console' })).toHaveText('hello {"a":1}');
  await page.getByRole('button', { name: 'Stop and Show' }).click();
  await expect(page.getByRole('region', { name: 'Problems' })).toContainText('Out of cheese');

  await edit('start() { for (;;) console.log(1); }');
  await kiln.menu('Play', 'Play or Stop');
  await page.getByRole('button', { name: 'Stop the Game' }).click();
  expect(await kiln.title()).toMatch(/^● level\.scene/);

  await edit(
    'update({ input, scene }) { if (input.pointer.pressed) { scene.shared.at = input.pointer.world; scene.load("next.scene"); } }',
  );
  const game = await startGame(kiln, () => kiln.menu('Play', 'Play or Stop'));
  await expect(page.getByRole('region', { name: 'Problems' })).not.toContainText('Out of cheese');
  // Without a camera the view is 12 units tall.
  const [width, height] = await game.evaluate(() => [innerWidth, innerHeight]);
  await game.mouse.click(width / 2 + height / 4, height / 4);
  await expect
    .poll(() => game.evaluate(() => kilnPlayer.game.scene === 'next.scene' && kilnPlayer.game.time > 0))
    .toBe(true);
  expect(await game.evaluate(() => kilnPlayer.game.shared.at)).toEqual([
    expect.closeTo(3, 0),
    expect.closeTo(3, 0),
  ]);
});

test('File > Export writes a page that plays in Chromium, from a server and from disk', async ({
  launch,
}) => {
  const kiln = await launch();
  const out = temporaryFolder({ 'index.html': 'my own page' });
  await kiln.pickPath(out);
  await kiln.menu('File', 'Export');
  await kiln.page.getByRole('button', { name: 'Choose Folder' }).click();
  await expect(kiln.page.getByText('"index.html" there is not from an export')).toBeVisible();
  await kiln.page.getByRole('button', { name: 'Export Anyway' }).click();
  await expect(kiln.page.getByText(/Exported \d+ files/)).toBeVisible();
  expect(fs.readFileSync(join(out, '.kiln-replaced/1/index.html'), 'utf8')).toBe('my own page');
  await kiln.kill();

  test.skip(!CHROMIUM, 'chromium is not on the PATH');
  const server = createServer(({ url }, response) =>
    response.end(fs.readFileSync(join(out, url === '/' ? 'index.html' : url!))),
  );
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const browser = await launchChromium();
  try {
    for (const url of [
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      pathToFileURL(join(out, 'index.html')).href,
    ]) {
      const game = await browser.newPage({ viewport: { width: 640, height: 360 } });
      await game.goto(url);
      await expect(game.locator('canvas')).toHaveAttribute('data-renderer', 'webgl');
      await collectFirstCoin(game);
      expect(await game.evaluate(() => kilnPlayer.game.problems)).toEqual([]);

      // The bottom left corner shows earth: the images and their sheets have loaded.
      const { data, width } = PNG.sync.read(await game.screenshot());
      const [red, green, blue] = data.subarray((350 * width + 10) * 4);
      expect(red > green && green > blue && blue > 40, `${red} ${green} ${blue}`).toBe(true);
      await game.close();
    }
  } finally {
    await browser.close();
    server.close();
  }
});
