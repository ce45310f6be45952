import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { packageApp } from '../scripts/packaging/app';
import { expect, temporaryFolder, test } from './support';

test('the packaged app runs outside the checkout: it builds, reloads, undoes and saves', async ({
  launch,
}) => {
  test.skip(process.platform !== 'linux' || process.arch !== 'x64', 'It knows only the Linux x64 layout.');
  const output = temporaryFolder();
  await packageApp(output);
  const installed = join(output, 'linux-unpacked');

  const kiln = await launch({ executable: join(installed, 'kiln-editor'), files: {}, open: null });
  const { page } = kiln;
  const example = (path: string): string => join(kiln.userData, 'examples/platformer', path);
  const select = async (name: string): Promise<void> => {
    await page.getByRole('searchbox', { name: 'Search entities' }).fill(name);
    await page.getByRole('treeitem', { name, exact: true }).click();
  };
  await expect.poll(() => kiln.title()).toBe('level.scene — platformer — Kiln');
  await expect(page.getByRole('region', { name: 'Viewport' }).locator('canvas').first()).toBeVisible();

  const prefab = example('prefabs/coin.prefab');
  fs.writeFileSync(prefab, fs.readFileSync(prefab, 'utf8').replace('"name": "sparkle"', '"name": "glint"'));
  await expect(page.getByRole('region', { name: 'History' })).toContainText('coin.prefab');

  await select('Fence');
  await page.getByRole('region', { name: 'Code' }).getByText('picket_').click();
  await page.keyboard.press('Control+A');
  await page.keyboard.insertText(
    "import { defineBuilder } from 'kiln'; export default defineBuilder({ build: ({ spawn }) => void spawn('Gate') });",
  );
  await expect(page.getByRole('region', { name: 'History' })).toContainText('Fence');
  await page.keyboard.press('Control+S');
  await expect.poll(() => fs.readFileSync(example('level.scene'), 'utf8')).toContain('"name": "Gate"');

  await select('Player');
  await page.keyboard.press('Delete');
  await expect.poll(() => kiln.title()).toBe('● level.scene — platformer — Kiln');
  await page.keyboard.press('Control+Z');
  await expect.poll(() => kiln.title()).toBe('level.scene — platformer — Kiln');

  execFileSync(join(installed, 'kiln'), ['bake', '--check', example('level.scene')]);
});
