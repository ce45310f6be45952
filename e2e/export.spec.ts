import fs from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { fromRoot } from '../scripts/root';
import { kiln as command } from '../tests/support/cli';
import { expect, temporaryFolder, test } from './support';

test('File > Export writes Tiled maps and pictures, and a listed export follows each save', async ({
  launch,
}) => {
  test.slow();
  const project = temporaryFolder();
  fs.cpSync(fromRoot('resources/examples/platformer'), project, { recursive: true });
  const kiln = await launch({ project });
  const { page } = kiln;
  const button = (name: string) => page.getByRole('button', { name, exact: true });
  const [once, listed, pictures] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];

  await kiln.pickPath(once);
  await kiln.menu('File', 'Export');
  await page.getByRole('combobox', { name: 'Format' }).selectOption('tmx');
  await button('Choose Folder…').click();
  await expect(page.getByText(/Problems lists \d+ things that the format cannot say/)).toBeVisible();
  expect(fs.readdirSync(once)).toContain('level.tmx');

  await kiln.pickPath(join(pictures, 'level.png'));
  await kiln.menu('File', 'Export');
  await page.getByRole('combobox', { name: 'Format' }).selectOption('png');
  await page.getByRole('spinbutton', { name: 'Scale', exact: true }).fill('2');
  await button('Choose File…').click();
  await expect(page.getByText('Exported a picture')).toBeVisible({ timeout: 60_000 });
  expect(PNG.sync.read(fs.readFileSync(join(pictures, 'level.png'))).height).toBe(2 * 288);

  await kiln.pickPath(listed);
  await kiln.menu('File', 'Export on Save');
  await button('Add Export…').click();
  await expect(page.getByRole('group', { name: 'Export 1' })).toBeVisible();
  await button('Save').click();
  const hasPlayer = () => fs.readFileSync(join(listed, 'level.tmj'), 'utf8').includes('"name": "Player"');
  await expect(() => expect(hasPlayer()).toBe(true)).toPass({ timeout: 60_000 });
  await page.getByRole('treeitem', { name: /^Player/ }).click();
  await page.keyboard.press('Delete');
  // Kiln ends only once a save on the way out has been exported.
  const ended = kiln.app.waitForEvent('close', { timeout: 60_000 });
  await expect.poll(() => kiln.title()).toContain('●');
  await kiln.menu('File', 'Quit');
  await page.getByRole('dialog').getByRole('button', { name: /^Save/ }).click();
  await ended;
  expect(hasPlayer()).toBe(false);

  const [old, now] = [fromRoot('resources/examples/platformer/level.scene'), join(project, 'level.scene')];
  const marked = test.info().outputPath('diff.png');
  expect(command(['diff', old, now, '--out', marked]).stdout).toContain('- Player (player) removed');
  expect(new Uint32Array(Uint8Array.from(PNG.sync.read(fs.readFileSync(marked)).data).buffer)).toContain(
    0xff4e3bff,
  );
  const huge = command(['render', now, '--out', join(pictures, 'huge.png'), '--scale', '100']);
  expect(huge).toMatchObject({ status: 1, stderr: expect.stringContaining('--scale 16') });
  expect(fs.readdirSync(pictures)).toEqual(['level.png']);
});
