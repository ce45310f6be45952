import { join } from 'node:path';
import type { Game } from '../core/play';
import { fromRoot } from '../scripts/root';
import { driveControls } from './controls-driver';
import { expect, temporaryFolder, test } from './support';
import { dragOverCells, driveViewport, dropFromDesktop } from './viewport-driver';

declare const kilnPlayer: { game: Game };
declare const heard: string[];

const IMAGES = ['hero', 'things', 'gate', 'slime', 'trees', 'overland'].map((name) => `art/${name}.png`);

test('an adventure of two rooms is made from an empty folder by mouse and keys, and played', async ({
  launch,
}) => {
  test.slow();
  const kiln = await launch({ project: join(temporaryFolder(), 'Quest'), open: null });
  const { page } = kiln;
  const { dialog, named, button, field, type, confirm, pick } = driveControls(page);
  const assets = named('region', 'Assets');

  async function asset(file: string) {
    await assets.getByRole('searchbox').fill(file);
    return assets.getByRole('treeitem').filter({ hasText: file }).first();
  }

  /** Names frames of the image's top row, from the left. */
  async function slice(image: string, grid: [number, number], ...names: string[]) {
    await (await asset(`${image}.png`)).dblclick();
    await type(dialog.getByLabel('Columns', { exact: true }), `${grid[0]}`);
    await type(dialog.getByLabel('Rows', { exact: true }), `${grid[1]}`);
    for (const [column, name] of names.entries()) {
      await dragOverCells(named('application', 'Frames'), grid, [column, 0]);
      await type(named('textbox', 'Frame name'), name);
    }
    await confirm('Save Sheet');
  }

  async function place(image: string, at: [number, number], template?: string) {
    await view.dragIn(await asset(`${image}.png`), at);
    await expect(field('Name')).toHaveValue(image);
    if (!template) return;
    await kiln.menu('Entity', 'New Script');
    await named('radio', template).check();
    await confirm('Create');
  }

  await kiln.menu('Help', 'Welcome Screen');
  await expect(page.getByText('Ember Trail')).toBeVisible();
  await kiln.pickPath(kiln.project);
  await button('New Project').click();
  await button('Make Room').click();
  await dropFromDesktop(assets, [
    ...[...IMAGES, 'sounds/trail.wav', 'sounds/lever.wav'].map((path) =>
      fromRoot('resources/examples/adventure', path),
    ),
  ]);
  await expect(assets.getByRole('treeitem', { name: '.png' })).toHaveCount(IMAGES.length);
  let view = await driveViewport(kiln, 'main.scene', 32, 2);
  const { surface } = view;

  await test.step('frames', async () => {
    await slice('hero', [4, 2]);
    await slice('slime', [2, 1]);
    await slice('trees', [3, 1]);
    await slice('things', [4, 2], 'off', 'on');
    await slice('gate', [2, 1], 'closed', 'open');
  });

  await test.step('a road of terrain through grass', async () => {
    await kiln.menu('Entity', 'Add', 'Tilemap');
    await named('combobox', 'Image').selectOption('overland.png');
    await confirm('Create');
    await button('Edit Tileset').click();
    const sheet = named('application', 'Frames');
    await named('radio', 'Data').click();
    await dragOverCells(sheet, [8, 5], [0, 3]);
    await type(named('textbox', 'New tag'), 'grass');
    await named('radio', 'Terrains').click();
    await button('New Terrain Set').click();
    await button('Add Terrain').click();
    await named('combobox', 'Brush').selectOption({ label: '4 × 4 corners' });
    await named('combobox', 'Lying on').selectOption({ label: 'Terrain 1' });
    await dragOverCells(sheet, [8, 5], [0, 0]);
    await confirm('Save Tileset');
    await button('Terrain 1').click();
    await button('Tile Rectangle').click();
    await view.drag([-9.5, 5.5], [9.5, -5.5]);
    await button('Terrain 2').click();
    await view.drag([-8, 1], [9.8, -1]);
    await named('tab', 'Inspector').click();
    await button('Move').click();
  });

  await test.step('a forest that reads the ground, sorted by Y with the player', async () => {
    await place('trees', [0, 3]);
    await kiln.menu('Entity', 'Make Prefab');
    await confirm('Create');
    await kiln.menu('Entity', 'New Builder');
    await named('radio', 'Forest').check();
    await confirm('Create');
    await pick(field('Choose Prefab'), 'trees');
    await pick(button('Ground'), 'Tilemap');
    await pick(button('Add Component'), 'Sort by Y');
    await button('Collapse all').click();
    view = await driveViewport(kiln, 'main.scene', 32, 2);
    await place('hero', [0, 0], 'Top-down player');
    await type(field('Speed'), '12');
    await named('treeitem', 'hero').dragTo(named('treeitem', 'Forest'));
  });

  await test.step('a patrol, and music', async () => {
    await place('slime', [3, 3], 'Patrol');
    await view.drag([-1, 3], [-1, 4]);
    await expect(field('Path 2 Y')).toHaveValue('1');
    await pick(button('Add Component'), 'Sound');
    await pick(field('Choose Clip'), 'trail');
    await field('Looping').click();
  });

  await test.step('a second room with a locked gate', async () => {
    await surface.press('Shift+W');
    await button('Create').click();
    await expect(named('toolbar', 'World map tools')).toBeVisible();
    await surface.press('0');
    const { x, y, width, height } = await surface.boundingBox();
    const units = Number(/([\d.]+) ×/.exec(await page.getByText(/× [\d.]+ units/).textContent())[1]);
    await page.mouse.click(x + width / 2 + units * 8 + 18, y + height / 2);
    await page.keyboard.type('Yard');
    await page.keyboard.press('Enter');
    await expect(named('treeitem', 'Yard')).toBeVisible();
    await surface.press('Enter');
    await expect.poll(() => kiln.title()).toContain('yard.scene');
    await place('gate', [0, 0], 'Door');
    await field('Locked').click();
    await pick(button('Add Component'), 'animation');
    await button('Make Clips from Frame Names').click();
  });

  await test.step('a switch that opens it from the first', async () => {
    await page.getByRole('tab', { name: 'main.scene' }).click();
    await place('things', [-4, 0], 'Trigger');
    await surface.press('0');
    await button('Pick Target in the viewport').click();
    // The gate lies 20 units to the right, in the dimmed neighbour, and the view is at half the zoom.
    await view.click([10, 0.4]);
    await expect(button('Target')).toHaveAccessibleDescription('gate in yard');
    await pick(field('Choose Sound'), 'lever');
  });

  const entities = Object.values(await view.saved());
  const forest = entities.find(({ name }) => name === 'Forest');
  const heights = entities
    .filter(({ name }) => name?.startsWith('tree_'))
    .map(({ transform_3d }) => transform_3d.position[1]);
  expect(heights.length).toBeGreaterThan(20);
  expect(
    heights.filter((y) => Math.abs(y) < 1),
    'trees on the road',
  ).toEqual([]);
  expect([forest.components['kiln.sort_y'], entities.find(({ name }) => name === 'hero').parent]).toEqual([
    {},
    forest.id,
  ]);

  const opened = kiln.app.waitForEvent('window');
  await page.keyboard.press('F5');
  const game = await opened;
  await expect(named('status', 'Game')).toContainText('Playing');
  const slime = () =>
    game.evaluate(
      () => kilnPlayer.game.world.entities().find(({ name }) => name === 'slime').transform.position[1],
    );
  await expect.poll(slime, { intervals: [100] }).toBeGreaterThan(3.2);
  await game.evaluate(() => {
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function () {
      heard.push(this.loop ? 'music' : 'effect');
      start.call(this);
    };
    Object.assign(globalThis, { heard: [] });
  });
  /** Holds a key until the player can get no further. */
  async function walk(key: string) {
    const state = () =>
      game.evaluate(() => {
        const { world, scene, time } = kilnPlayer.game;
        const [x] = world.entities().find(({ name }) => name === 'hero').transform.position;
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

  await test.step('tiles, builder output, a field and a prefab reach the running game', async () => {
    const running = () =>
      game.evaluate(() => {
        const entities = kilnPlayer.game.world.entities();
        const one = (wanted: string) => entities.find(({ name }) => name?.startsWith(wanted));
        return {
          hero: one('hero').transform.position,
          tiles: JSON.stringify(one('Tilemap').components),
          trees: entities.filter(({ name }) => name?.startsWith('tree_')).length,
          patrol: one('slime').components['game.patrol'],
          tint: (one('tree_').components['sindri.sprite'] as { tint?: number[] }).tint?.map(Number),
        };
      });
    const before = await running();
    await button('Edit Beside It').click();
    await named('treeitem', 'slime').click();
    await field('Loop').click();
    await button('Collapse all').click();
    await named('treeitem', 'Tilemap').click();
    await named('tab', 'Tiles').click();
    await button('Terrain 2').click();
    await button('Tile Rectangle').click();
    await view.drag([-4, 0], [4, -2.7]);
    await expect.poll(async () => (await running()).trees).toBeLessThan(before.trees - 5);
    await named('tab', 'Inspector').click();
    await (await asset('trees.prefab')).dblclick();
    await expect.poll(() => kiln.title()).toContain('trees.prefab');
    await named('region', 'Hierarchy').getByRole('treeitem').click();
    await type(field('Tint'), '#ff0000');
    await expect.poll(running).toMatchObject({
      hero: before.hero.map((at) => expect.closeTo(at, 0)),
      tiles: expect.not.stringContaining(before.tiles),
      patrol: { loop: true },
      tint: [1, 0, 0, 1],
    });
  });

  const through = await walk('ArrowRight');
  expect(through.scene).toBe('yard.scene');
  await button('Edit the scene that is playing').click();
  await expect.poll(() => kiln.title()).toContain('yard.scene');
  expect(through.x).toBeGreaterThan(barred.x + 4);
  expect(await game.evaluate(() => heard)).toEqual(expect.arrayContaining(['music', 'effect']));
  expect(await game.evaluate(() => kilnPlayer.game.problems)).toEqual([]);
});
