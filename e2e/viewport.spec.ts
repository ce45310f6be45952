// What the tools do is tested without a window, in tests/tools. This is the way to them from a real mouse.
import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../scripts/root';
import { BLOCKS, PIXELS } from '../tests/tools/scenes';
import { expect, temporaryFolder, test } from './support';
import { driveViewport } from './viewport-driver';

test('D7: the mouse, keys, wheel, toolbar, menu and drops reach the viewport, under awkward names', async ({
  launch,
}) => {
  const kiln = await launch({
    project: join(temporaryFolder(), 'Niveau été~ #1', '100% 地図'),
    files: {
      ...BLOCKS,
      'coin #2.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/coin.png')),
    },
  });
  const { page } = kiln;
  const { click, drag, saved, surface, screen, drawn } = await driveViewport(kiln, 'level.scene', PIXELS);
  const selected = page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem', { selected: true });
  const field = (name: string) =>
    page.getByRole('region', { name: 'Inspector' }).getByLabel(name, { exact: true });
  const named = async (name: string) => Object.values(await saved()).find((entity) => entity.name === name);
  const clean = () => expect.poll(() => kiln.title()).not.toContain('●');
  const dirty = () => expect.poll(() => kiln.title()).toContain('●');

  await test.step('a drag is one undo step, Esc takes one back, and the inspector follows a nudge', async () => {
    await drag([-6, 2], [-3, 3]);
    await expect(selected).toHaveText(['front']);
    await dirty();
    await page.keyboard.press('Control+z');
    await clean();
    await drag([-6, 2], [-3, 3], { beforeRelease: () => dirty().then(() => page.keyboard.press('Escape')) });
    await clean();
    await page.keyboard.press('Shift+ArrowUp');
    await expect(field('Position Y')).toHaveValue('3');
  });

  await test.step('a box selects, and the toolbar arranges', async () => {
    await drag([-5, -4], [0, -1]);
    await expect(selected).toHaveText(['a', 'b']);
    await click([3, -3.5], 'Shift');
    await page.getByRole('button', { name: 'Arrange' }).click();
    await page.getByRole('menuitem', { name: 'Align Bottom' }).click();
    await expect(page.getByRole('region', { name: 'History' })).toContainText('Align 3 entities');
  });

  await test.step('the stamp works from the keyboard, and a prefab is dropped in', async () => {
    await page.getByRole('treeitem', { name: 'coin #2.png' }).click();
    await page.getByRole('button', { name: 'Stamp', exact: true }).click();
    await page.mouse.move(...screen([3, -2]));
    for (const key of ['ArrowRight', 'ArrowRight', 'Enter']) await surface.press(key);
    await expect(field('Texture')).toHaveValue('coin #2.png');
    expect((await named('coin #2')).transform_3d.position[0]).toBeCloseTo(4, 1);

    await surface.press('w');
    await page.getByRole('button', { name: 'Snap', exact: true }).click();
    await page.getByRole('region', { name: 'Assets' }).getByText('crate.prefab').dragTo(surface);
    await dirty();
    const placed = Object.values(await saved()).filter(({ prefab }) => prefab);
    expect(placed.map(({ transform_3d }) => transform_3d?.position ?? [0, 0, 0])).toEqual([[0, 0, 0]]);
  });

  await test.step('the menu adds at the pointer, and all colliders show on request', async () => {
    await page.mouse.click(...screen([7, 3]), { button: 'right' });
    await page.getByRole('menuitem', { name: 'Add Here' }).click();
    await page.getByRole('menuitem', { name: 'Solid Box' }).click();
    await expect(field('Name')).toHaveValue('Solid Box');
    await field('Lock Z').click();
    expect((await named('Solid Box')).transform_3d).toMatchObject({ position: [7, 3, 0], z_locked: true });

    await page.getByRole('treeitem', { name: 'front' }).click();
    await drawn();
    const plain = await surface.screenshot();
    await kiln.menu('View', 'Show All Colliders');
    await expect.poll(async () => (await surface.screenshot()).equals(plain)).toBe(false);
  });

  await test.step('the picture comes back after a lost WebGL context', async () => {
    await drawn();
    const before = await surface.screenshot();
    const lost = await page.evaluateHandle(() =>
      [...document.querySelectorAll('canvas')]
        .flatMap((canvas) => canvas.getContext('webgl2')?.getExtension('WEBGL_lose_context') ?? [])
        .map((extension) => (extension.loseContext(), extension)),
    );
    expect(await lost.evaluate(({ length }) => length)).toBeGreaterThan(0);
    await expect.poll(async () => (await surface.screenshot()).equals(before)).toBe(false);
    await lost.evaluate((extensions) => extensions.forEach((extension) => extension.restoreContext()));
    await expect.poll(async () => (await surface.screenshot()).equals(before)).toBe(true);
  });

  await test.step('the wheel zooms at the cursor', async () => {
    await page.mouse.move(...screen([-4, -3.5]));
    await page.mouse.wheel(0, -400);
    await expect(page.getByRole('button', { name: 'Zoom 200%' })).toBeVisible();
    await drawn();
    await click([-4, -3.5]);
    await expect(selected).toHaveText(['a']);
  });

  await test.step('a start that compiles the last shaders ahead draws what one without does', async () => {
    const restarted = async () => {
      await page.reload();
      await expect(field('Scene name')).toBeVisible();
      await driveViewport(kiln, 'level.scene', PIXELS);
      return surface.screenshot();
    };
    await page.mouse.move(0, 0);
    await expect.poll(() => page.evaluate(() => localStorage.getItem('kiln.shaders'))).toContain('quads');
    const prepared = await restarted();
    await page.evaluate(() => localStorage.removeItem('kiln.shaders'));
    await restarted();
    await expect.poll(async () => (await surface.screenshot()).equals(prepared)).toBe(true);
  });
});
