import { join } from 'node:path';
import type { Game } from '../core/play';
import { fromRoot } from '../scripts/root';
import { expect, temporaryFolder, test } from './support';
import { dropFromDesktop } from './viewport-driver';

declare const kilnPlayer: { game: Game };

const ART = ['hero', 'things', 'gate'].flatMap((name) => [`art/${name}.png`, `art/${name}.sheet`]);

test('an adventure of two rooms is made from an empty folder by mouse and keys, and played', async ({
  launch,
}, info) => {
  test.slow();
  const kiln = await launch({ project: join(temporaryFolder(), 'Quest'), open: null });
  const { page } = kiln;
  const named = (role: Parameters<typeof page.getByRole>[0], name: string) =>
    page.getByRole(role, { name, exact: true });
  const button = (name: string) => named('button', name);
  const assets = named('region', 'Assets');
  const surface = page.getByRole('application', { name: 'Scene' });
  const field = (name: string) => named('region', 'Inspector').getByLabel(name, { exact: true });
  const shot = (name: string) => page.screenshot({ path: info.outputPath(`${name}.png`) });

  async function type(name: string, text: string) {
    await field(name).fill(text);
    await field(name).press('Enter');
  }

  /** Drops an image in the middle of the room, and gives it a script. */
  async function place(image: string, template: string) {
    await assets.getByRole('searchbox').fill(`${image}.png`);
    await assets.getByRole('treeitem', { name: `${image}.png` }).hover();
    const { x, y, width, height } = await surface.boundingBox();
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y + height / 2, { steps: 3 });
    await page.mouse.up();
    await expect(field('Name')).toHaveValue(new RegExp(`^(${image}|idle|off|closed)`));
    await type('Name', template);
    await kiln.menu('Entity', 'New Script');
    await named('radio', template).check();
    await button('Create').click();
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }

  await kiln.menu('Help', 'Welcome Screen');
  await expect(page.getByText('Ember Trail')).toBeVisible();
  await shot('welcome');
  await kiln.pickPath(kiln.project);
  await button('New Project').click();
  await button('Make Room').click();
  await dropFromDesktop(
    assets,
    ART.map((path) => fromRoot('resources/examples/adventure', path)),
  );
  await expect(assets.getByRole('treeitem', { name: '.png' })).toHaveCount(3);
  await place('hero', 'Top-down player');
  await type('Speed', '12');

  await surface.press('Shift+W');
  await button('Create').click();
  await expect(named('toolbar', 'World map tools')).toBeVisible();
  await surface.press('0');
  const { x, y, width, height } = await surface.boundingBox();
  const units = Number(/([\d.]+) ×/.exec(await page.getByText(/× [\d.]+ units/).textContent())[1]);
  await shot('map');
  await page.mouse.click(x + width / 2 + units * 8 + 18, y + height / 2);
  await page.keyboard.type('Yard');
  await page.keyboard.press('Enter');
  await expect(named('treeitem', 'Yard')).toBeVisible();
  await surface.press('Enter');
  await expect.poll(() => kiln.title()).toContain('yard.scene');
  await place('gate', 'Door');
  await field('Locked').click();
  await type('Position Y', '-0.5');

  await page.getByRole('tab', { name: 'main.scene' }).click();
  await place('things', 'Trigger');
  await type('Position X', '-4');
  await type('Position Y', '0');
  await button('Target').click();
  await page.getByRole('option', { name: 'In another room…' }).click();
  await page.getByRole('option', { name: 'Door' }).click();
  await expect(button('Target')).toHaveAccessibleDescription('Door in yard');
  await shot('trigger');
  await named('treeitem', 'Top-down player').click();
  await type('Position Y', '0');

  const opened = kiln.app.waitForEvent('window');
  await page.keyboard.press('F5');
  const game = await opened;
  await expect(named('status', 'Game')).toContainText('Playing');
  /** Holds a key until the player can get no further. */
  async function walk(key: string) {
    const state = () =>
      game.evaluate(() => {
        const { world, scene, time } = kilnPlayer.game;
        const [x] = world.entities().find(({ name }) => name === 'Top-down player').transform.position;
        return { scene, x: Math.round(x), time };
      });
    await game.keyboard.down(key);
    let since = await state();
    await expect
      .poll(
        async () => {
          const now = await state();
          if (now.scene !== since.scene || now.x !== since.x) since = now;
          return now.time - since.time;
        },
        { timeout: 40_000, intervals: [200] },
      )
      .toBeGreaterThan(0.5);
    await game.keyboard.up(key);
    return since;
  }
  const barred = await walk('ArrowRight');
  expect(barred.scene).toBe('yard.scene');
  expect((await walk('ArrowLeft')).scene).toBe('main.scene');
  const through = await walk('ArrowRight');
  expect(through.scene).toBe('yard.scene');
  expect(through.x).toBeGreaterThan(barred.x + 4);
  expect(await game.evaluate(() => kilnPlayer.game.problems)).toEqual([]);
});
