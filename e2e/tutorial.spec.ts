// The steps of docs/tutorial.md, with mouse and keyboard only.
import fs from 'node:fs';
import { join } from 'node:path';
import type { Game } from '../core/play';
import { fromRoot } from '../scripts/root';
import { driveControls } from './controls-driver';
import { expect, temporaryFolder, test } from './support';
import { picture } from './support/picture';
import { dragOverCells, driveViewport, dropFromDesktop } from './viewport-driver';

declare const kilnPlayer: { game: Game };

const IMAGES = ['tiles', 'hero', 'coin', 'mountains', 'sky'];

test('the tutorial leads from an empty folder to a level that plays', async ({ launch }) => {
  test.slow();
  const kiln = await launch({ project: join(temporaryFolder(), 'Fox Run'), open: null });
  const { page } = kiln;
  const { keyboard } = page;
  const { dialog, named, button, field, type, confirm, pick } = driveControls(page);
  const [assets, inspector, hierarchy] = ['Assets', 'Inspector', 'Hierarchy'].map((name) =>
    named('region', name),
  );

  async function addScript(template: string) {
    await kiln.menu('Entity', 'New Script');
    await named('radio', template).check();
    if (template === 'Platformer player') await picture(dialog, 'new-script');
    await confirm('Create');
  }

  await test.step('1. a project and its images', async () => {
    await kiln.menu('Help', 'Welcome Screen');
    await kiln.pickPath(kiln.project);
    await button('New Project').click();
    await expect(hierarchy.getByRole('treeitem')).toHaveText(['Camera']);
    await dropFromDesktop(
      assets,
      IMAGES.map((name) => fromRoot(`resources/examples/platformer/art/${name}.png`)),
    );
    await expect(assets.getByRole('treeitem', { name: '.png' })).toHaveCount(IMAGES.length);
  });

  const { click, drag, dragIn, saved, surface } = await driveViewport(kiln, 'main.scene', 32, 2);

  async function findAsset(file: string) {
    await assets.getByRole('searchbox').fill(file);
    return assets.getByRole('treeitem').filter({ hasText: file }).first();
  }

  async function place(file: string, at: readonly [number, number]) {
    await dragIn(await findAsset(file), at);
    await expect(field('Name')).toHaveValue(file.replace('.png', ''));
    await assets.getByRole('searchbox').clear();
  }

  await test.step('2. the ground', async () => {
    await kiln.menu('Entity', 'Add', 'Value Grid');
    await button('New Rule Layer').click();
    await confirm('Create');
    await button('Start from a Layout').click();
    await dragOverCells(dialog.getByRole('application'), [8, 4], [0, 0], [3, 3]);
    await confirm('Add Rules');
    await button('Tile Rectangle').click();
    await drag([-12.5, -3.5], [1.5, -5.5]);
    await drag([4.5, -2.5], [12.5, -5.5]);
    await drag([-4.5, -0.5], [-1.5, -0.5]);
    await picture(page, 'tutorial-ground');
    await named('tab', 'Inspector').click();
    const art = Object.values(await saved()).flatMap(({ components }) => components['sindri.tilemap'] ?? []);
    expect(art.map(({ columns, tiles }) => [columns, tiles.filter((tile) => tile !== null).length])).toEqual([
      [26, 85],
    ]);
  });

  await test.step('3. frames', async () => {
    const clips = {
      'hero.png': {
        idle: [
          [0, 0],
          [1, 0],
        ],
        jump: [[2, 0]],
        fall: [[3, 0]],
        run: [
          [0, 1],
          [3, 1],
        ],
      },
      'coin.png': {
        spin: [
          [0, 0],
          [3, 0],
        ],
      },
    };
    for (const [file, names] of Object.entries(clips)) {
      await (await findAsset(file)).dblclick();
      for (const [name, [from, to]] of Object.entries(names)) {
        await dragOverCells(named('application', 'Frames'), [4, 2], from, to);
        await type(named('textbox', 'Frame name'), name);
      }
      if (file === 'hero.png') await picture(dialog, 'slicer');
      await confirm('Save Sheet');
    }
  });

  async function animate(firstClip: string) {
    await pick(button('Add Component'), 'animation');
    await button('Make Clips from Frame Names').click();
    await expect(field('Playing')).toHaveValue(firstClip);
  }

  await test.step('4. the player', async () => {
    await place('hero.png', [-9, -2.5]);
    await animate('idle');
    await button('Edit clip run').click();
    await named('spinbutton', 'Frames per second').fill('10');
    await picture(dialog, 'clip');
    await confirm('Save Clip');
    await addScript('Platformer player');
    await expect(field('Jump speed')).toHaveValue('16.5');
    await expect(named('region', 'Code')).toContainText('defineScript');
    await named('group', 'Sprite animation').scrollIntoViewIfNeeded();
    await picture(page, 'tutorial-player');
  });

  await test.step('5. the camera', async () => {
    await named('treeitem', 'Camera').click();
    await pick(button('Add Component'), 'follow');
    await field('Set Follow').click();
    await pick(field('Follow Target'), 'hero');
    await field('Set Confine').click();
    for (const [name, value] of Object.entries({ 'Min X': '-7', 'Min Y': '0', 'Max X': '7', 'Max Y': '4' }))
      await type(field(`Confine ${name}`), value);
  });

  await test.step('6. a coin prefab, stamped, with an override', async () => {
    await place('coin.png', [-6, -2.5]);
    await animate('spin');
    await addScript('Pickup');
    await expect(field('Points')).toHaveValue('1');
    await kiln.menu('Entity', 'Make Prefab');
    await confirm('Create');
    await (await findAsset('coin.prefab')).click();
    await button('Stamp').click();
    for (const at of [
      [-4, 1],
      [-3, 1],
      [-2, 1],
      [0, -2.5],
    ] as const)
      await click(at);
    await expect(field('Position X')).toHaveValue('0');
    await assets.getByRole('searchbox').clear();
    await button('Move').click();
    await type(field('Tint'), '#ff8080');
    await type(field('Points'), '5');
    await inspector.getByText('2 overrides').scrollIntoViewIfNeeded();
    await picture(page, 'tutorial-coins');
  });

  await test.step('7. a builder', async () => {
    await kiln.menu('Entity', 'New Builder');
    await confirm('Create');
    await pick(field('Choose Prefab'), 'coin');
    await type(named('spinbutton', 'Count'), '5');
    await expect(hierarchy.getByRole('treeitem', { name: 'item_' })).toHaveCount(5);
    await drag([0, 0], [6, -1]);
    await expect(field('Position X')).toHaveValue('6');
    await picture(page, 'tutorial-builder');
  });

  await test.step('8. a backdrop on layers, and a score', async () => {
    for (const [file, y, layer] of [
      ['mountains.png', -1, '-1'],
      ['sky.png', 2, '-2'],
    ] as const) {
      await place(file, [0, y]);
      await surface.press('Control+[');
      await expect(field('Layer')).toHaveValue(layer);
      await keyboard.press('Control+l');
    }
    await button('Layers').click();
    for (const [layer, name] of [
      [0, 'Level'],
      [-1, 'Hills'],
      [-2, 'Sky'],
    ] as const)
      await type(named('textbox', `Name of layer ${layer}`, dialog), name);
    await picture(page, 'tutorial-layers');
    await keyboard.press('Escape');

    await button('Add entity').click();
    await named('menuitem', 'UI Text').click();
    await expect(field('Name')).toHaveValue('UI Text');
    await type(field('Name'), 'Score');
    await type(field('Text'), '0');
    await type(field('Position Y'), '0.8');
  });

  await test.step('9. save and play', async () => {
    const entities = Object.values(await saved());
    expect(entities.filter(({ prefab }) => prefab)).toHaveLength(10);
    expect(
      entities.find(({ name }) => name === 'hero').components['sindri.animation.sprite'].clips.run,
    ).toEqual({ frames: ['run_0', 'run_1', 'run_2', 'run_3'], looping: true, seconds_per_frame: 0.1 });
    await expect(named('region', 'Problems')).toContainText('No problems');
    expect(fs.readdirSync(kiln.path('scripts'))).toEqual(['coin.ts', 'hero.ts']);

    const opened = kiln.app.waitForEvent('window');
    await keyboard.press('F5');
    const game = await opened;
    await expect(named('status', 'Game')).toContainText('Playing');
    const state = () =>
      game.evaluate(() => {
        const all = kilnPlayer.game.world.entities();
        const find = (wanted: string) => all.find(({ name }) => name === wanted);
        return {
          score: find('Score').components['sindri.ui.text']['text'],
          clip: find('hero').components['sindri.animation.sprite']['playing'],
          cameraX: find('Camera').transform.position[0],
        };
      });
    await expect.poll(state).toEqual({ score: '0', clip: 'idle', cameraX: -7 });
    await picture(game, 'tutorial-play');
    await game.keyboard.down('ArrowRight');
    await expect.poll(async () => (await state()).score).toBe('6');
    await expect.poll(async () => (await state()).cameraX).toBeGreaterThan(-6);
    await expect(named('region', 'Problems')).toContainText('No problems');
  });
});
