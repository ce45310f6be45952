// Views of the examples for the README and the manual. The tutorial's own test takes the rest.
import fs from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { fromRoot } from '../scripts/root';
import { expect, temporaryFolder, test } from './support';
import { picture } from './support/picture';

test.skip(!process.env.KILN_PICTURES, 'Set KILN_PICTURES=1 to take the pictures again.');

test('the platformer', async ({ launch }) => {
  const project = join(temporaryFolder(), 'platformer');
  fs.cpSync(fromRoot('resources/examples/platformer'), project, { recursive: true });
  const kiln = await launch({ project });
  const { page } = kiln;
  const surface = page.getByRole('application', { name: 'Scene' });
  const row = (name: string) => page.getByRole('treeitem', { name, exact: true });
  const zoomTo = async (steps: number) => {
    for (const key of ['f', '0', ...'='.repeat(steps)]) await surface.press(key);
    await expect(page.getByRole('button', { name: `Zoom ${steps + 1}00%` })).toBeVisible();
  };

  const scroll = async (over: Locator, right: number, down: number) => {
    await over.hover();
    await page.mouse.wheel(right, down);
    await page.mouse.move(0, 0);
  };

  await row('art').click();
  await row('Coins').click();
  await page.keyboard.press('ArrowLeft');
  await row('Bridge').click();
  await zoomTo(1);
  await surface.press('Shift+G');
  await scroll(surface, -86, -66);
  await expect(page.locator('.view-line').getByText('import', { exact: true }).first()).toBeVisible();
  await page.getByRole('textbox', { name: /^Source of/ }).press('Control+Home');
  for (let line = 1; line < 24; line++) await page.keyboard.press('ArrowDown');
  await surface.focus();
  await picture(page, 'editor');

  await surface.press('Shift+G');
  await kiln.menu('View', 'Show All Colliders');
  await row('Player').click();
  await zoomTo(3);
  await scroll(surface, 230, -90);
  await picture(page.getByRole('region', { name: 'Viewport' }), 'viewport');

  await kiln.menu('View', 'Show All Colliders');
  await row('Coins').click();
  await page.keyboard.press('ArrowRight');
  await row('Coin 3').click();
  await page.getByRole('textbox', { name: 'Tint' }).first().fill('#ff8080');
  await page.keyboard.press('Enter');
  await zoomTo(2);
  await page.getByRole('button', { name: /\d overrides?/ }).click();
  await picture(page, 'prefab-overrides');

  const on = { document: 1 };
  const planks = JSON.parse(kiln.read('level.scene')).entities.filter(({ name }) =>
    /^plank_(4|10)$/.test(name),
  );
  for (const { id: entity, transform_3d: pose } of planks) {
    const transform = { ...pose, position: pose.position.with(1, -1.25) };
    await kiln.request('edit.setTransforms', { ...on, transforms: [{ entity, transform }] });
  }
  await kiln.request('builders.rebuild', on);
  const notes = [{ key: planks[0].editor.buildKey, field: 'position' }];
  await kiln.request('builders.decide', { ...on, target: 'bridge', notes, decision: 'keep' });
  await row('Coins').click();
  await page.keyboard.press('ArrowLeft');
  await row('Bridge').click();
  await zoomTo(3);
  await picture(page, 'builders');
});
