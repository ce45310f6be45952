import fs from 'node:fs';
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { sceneText } from '../tests/files/texts';
import { git } from '../tests/support/git';
import { expect, temporaryFolder, test, type Kiln } from './support';

const SCENE = sceneText({ a: 'Alpha', b: 'Beta' });

const row = ({ page }: Kiln, name: string): Locator => page.getByRole('treeitem', { name, exact: true });
const press = ({ page }: Kiln, name: string): Promise<void> =>
  page.getByRole('button', { name, exact: true }).click();
const expectTitle = (kiln: Kiln, title: string): Promise<void> => expect.poll(() => kiln.title()).toBe(title);
const closeWindow = ({ app }: Kiln): Promise<void> =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());

async function rename(kiln: Kiln, from: string, to: string): Promise<void> {
  await row(kiln, from).click();
  await kiln.page.keyboard.press('F2');
  await kiln.page.getByRole('tree', { name: 'Hierarchy' }).getByRole('textbox').fill(to);
  await kiln.page.keyboard.press('Enter');
  await expect(row(kiln, to)).toBeVisible();
}

test('the first start opens a copy of the example, and the next one the last project', async ({ launch }) => {
  const kiln = await launch({ files: {}, open: null });
  await expectTitle(kiln, 'level.scene — platformer — Kiln');
  expect(fs.existsSync(join(kiln.userData, 'examples/platformer/level.scene'))).toBe(true);

  const folder = join(temporaryFolder(), 'Niveau été~ #1', '100% 地図');
  await kiln.pickPath(folder);
  await kiln.menu('File', 'New Project');
  await expectTitle(kiln, 'main.scene — 100% 地図 — Kiln');
  await kiln.menu('File', 'New Scene');
  await kiln.page.getByRole('dialog').getByRole('textbox').fill('levels/cave');
  await press(kiln, 'Create');
  await expectTitle(kiln, 'cave.scene — 100% 地図 — Kiln');
  expect(fs.readdirSync(folder)).toEqual(expect.arrayContaining(['kiln.json', 'kiln.d.ts', 'main.scene']));

  await kiln.pickPath(temporaryFolder({ 'other.scene': SCENE }));
  await kiln.menu('File', 'Open Folder');
  await rename(kiln, 'Alpha', 'Given up');
  await kiln.menu('File', 'Open Recent', folder);
  await press(kiln, "Don't Save");
  await expectTitle(kiln, 'cave.scene — 100% 地図 — Kiln');
  await kiln.app.close();

  const next = await launch({ files: {}, open: null, userData: kiln.userData });
  await expectTitle(next, 'cave.scene — 100% 地図 — Kiln');
  await expect(next.page.getByRole('tab', { name: 'main.scene' })).toBeVisible();
});

test('saving asks what it must, and closing asks about unsaved work', async ({ launch }) => {
  const old = SCENE.replace('"format_version": 10', '"format_version": 9');
  const kiln = await launch({ files: { 'level.scene': old }, open: 'level.scene' });
  const { page } = kiln;

  await rename(kiln, 'Alpha', 'One');
  await expectTitle(kiln, '● level.scene — project — Kiln');
  await page.keyboard.press('Control+S');
  await press(kiln, 'Upgrade and Save');
  await expectTitle(kiln, 'level.scene — project — Kiln');
  expect(kiln.read('level.scene')).toBe(sceneText({ a: 'One', b: 'Beta' }));

  await test.step('D4: a held Ctrl+S on a read-only file asks once, and offers Save As', async () => {
    fs.chmodSync(kiln.path('level.scene'), 0o444);
    await rename(kiln, 'One', 'Two');
    for (let repeat = 0; repeat < 10; repeat++) await page.keyboard.press('Control+S');
    await expect(page.getByRole('dialog')).toContainText('the file is read-only');
    await expectTitle(kiln, '● level.scene — project — Kiln');
    await kiln.pickPath(kiln.path('copy'));
    await press(kiln, 'Save As…');
    await expectTitle(kiln, 'copy.scene — project — Kiln');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  });

  await rename(kiln, 'Two', 'Three');
  await page.keyboard.press('Control+W');
  await press(kiln, 'Cancel');
  await closeWindow(kiln);
  await press(kiln, 'Cancel');
  await expectTitle(kiln, '● copy.scene — project — Kiln');
  await closeWindow(kiln);
  await Promise.all([kiln.app.waitForEvent('close'), press(kiln, 'Save').catch(() => undefined)]);
  expect(kiln.read('copy.scene')).toBe(sceneText({ a: 'Three', b: 'Beta' }));
});

test('D2, D3: outside changes reload a clean scene and wait for a decision in a dirty one', async ({
  launch,
}) => {
  const kiln = await launch({ files: { 'level.scene': SCENE } });
  await expect(row(kiln, 'Alpha')).toBeVisible();

  const reloaded = sceneText({ a: 'Alpha', b: 'Reloaded' });
  kiln.write('level.scene', reloaded.slice(0, 70));
  await expect(kiln.page.getByRole('alert').filter({ hasText: 'last good version' })).toBeVisible();
  fs.appendFileSync(kiln.path('level.scene'), reloaded.slice(70));
  await expect(row(kiln, 'Reloaded')).toBeVisible();
  await expectTitle(kiln, 'level.scene — project — Kiln');

  await rename(kiln, 'Alpha', 'Mine');
  kiln.write('level.scene', sceneText({ a: 'Alpha', b: 'Theirs' }));
  await press(kiln, 'Merge');
  await expect(row(kiln, 'Theirs')).toBeVisible();
  await expect(row(kiln, 'Mine')).toBeVisible();

  kiln.write('level.scene', SCENE);
  await press(kiln, 'Take theirs');
  await expectTitle(kiln, 'level.scene — project — Kiln');

  await rename(kiln, 'Alpha', 'Kept');
  kiln.write('level.scene', reloaded);
  await press(kiln, 'Keep mine');
  await kiln.menu('File', 'Save');
  await expect.poll(() => kiln.read('level.scene')).toBe(sceneText({ a: 'Kept', b: 'Beta' }));

  await test.step('when the renderer dies, the window returns with the same world and history', async () => {
    await rename(kiln, 'Kept', 'Survivor');
    // Playwright gives up on a page that has crashed, so the new one is read through the main process.
    const shownText = (): Promise<string> =>
      kiln.inMain(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(
          'document.querySelector("[role=tree]")?.textContent ?? ""',
        ),
      );
    await kiln.inMain(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      const loaded = new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()));
      process.kill(webContents.getOSProcessId(), 'SIGKILL');
      await loaded;
    });
    await expect.poll(shownText).toContain('Survivor');
    await expectTitle(kiln, '● level.scene — project — Kiln');
    await kiln.menu('Edit', 'Undo');
    await expect.poll(shownText).toContain('Kept');
    await expectTitle(kiln, 'level.scene — project — Kiln');
  });
});

test('D5: unsaved scene and script edits are offered back after a kill', async ({ launch }) => {
  const kiln = await launch({ files: { 'level.scene': SCENE, 'notes.ts': '// saved' } });
  await rename(kiln, 'Alpha', 'Unsaved');
  await kiln.request('scripts.edit', { path: 'notes.ts', text: '// unsaved' });
  const backups = (): string[] =>
    fs
      .readdirSync(join(kiln.userData, 'projects'), { recursive: true, encoding: 'utf8' })
      .filter((name) => name.endsWith('.backup'));
  await expect.poll(backups).toHaveLength(2);

  // A second start goes to the running app, which has one window for each project.
  const titles = (): Promise<string[]> =>
    kiln.inMain(({ BrowserWindow }) => BrowserWindow.getAllWindows().map((one) => one.getTitle()));
  const other = temporaryFolder({ 'other.scene': SCENE, 'notes.ts': '// other' });
  git(other, 'init');
  const opened = kiln.app.waitForEvent('window', { timeout: 90_000 });
  expect(await kiln.startAgain(join(other, 'other.scene'))).toBe(0);
  const second = await opened;
  await expect(second.getByRole('treeitem', { name: 'Alpha', exact: true })).toBeVisible();
  const notes = (): Promise<string> =>
    fetch(`kiln-asset://${new URLSearchParams(location.search).get('assets') ?? 'project'}/notes.ts`).then(
      (answer) => answer.text(),
    );
  expect([await kiln.page.evaluate(notes), await second.evaluate(notes)]).toEqual(['// saved', '// other']);
  await kiln.menu('File', 'Set Up Git Merging');
  await expect.poll(() => git(other, 'config', 'merge.kiln.driver').stdout).toContain('cli.js');
  await second.getByRole('button', { name: 'Play', exact: true }).click();
  await expect(second.getByRole('status', { name: 'Game' })).toContainText('Playing');
  await expect(kiln.page.getByRole('status', { name: 'Game' })).toBeHidden();
  expect(await kiln.startAgain(kiln.path('level.scene'))).toBe(0);
  await kiln.menu('File', 'New Scene');
  await press(kiln, 'Cancel');
  expect(await titles()).toHaveLength(2);
  await expect(second.getByRole('dialog')).toHaveCount(0);
  await second.close();
  await expect.poll(titles).toEqual(['● level.scene — project — Kiln']);
  await kiln.kill();

  const next = await launch({ project: kiln.project, userData: kiln.userData });
  await expect(next.page.getByRole('dialog')).toContainText('notes.ts');
  await press(next, 'Recover');
  await expect(row(next, 'Unsaved')).toBeVisible();
  expect([next.read('level.scene'), next.read('notes.ts')]).toEqual([SCENE, '// saved']);
  await next.menu('File', 'Save');
  await expectTitle(next, 'level.scene — project — Kiln');
  expect([next.read('level.scene'), next.read('notes.ts')]).toEqual([
    sceneText({ a: 'Unsaved', b: 'Beta' }),
    '// unsaved',
  ]);
});
