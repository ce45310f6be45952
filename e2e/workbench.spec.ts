import type { Locator, Page } from '@playwright/test';
import { expect, test, type Kiln } from './support';

const PANELS = ['Hierarchy', 'Viewport', 'Inspector', 'Assets', 'Code', 'History', 'Problems'];
const FOLDED = ['Code', 'History', 'Problems'];

const sceneOf = (...entities: object[]): string => JSON.stringify({ format_version: 10, entities }, null, 2);
const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });

async function runCommand(page: Page, query: string): Promise<void> {
  await page.keyboard.press('Control+Shift+P');
  await page.getByRole('combobox', { name: 'Command Palette' }).fill(query);
  await page.keyboard.press('Enter');
}

async function goToFile(page: Page, query: string): Promise<void> {
  await page.keyboard.press('Control+P');
  await page.getByRole('combobox', { name: 'Go to File' }).fill(query);
  await page.keyboard.press('Enter');
}

async function resize(kiln: Kiln, width: number, height: number): Promise<void> {
  await kiln.inMain(
    ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setSize(size.width, size.height),
    { width, height },
  );
  await expect.poll(() => kiln.page.evaluate(() => innerWidth)).toBe(width);
}

test('the layout shows every panel, and is remembered with the theme and the settings', async ({
  launch,
}) => {
  const kiln = await launch();
  const { page } = kiln;

  await test.step('the level has the room, a click opens a folded panel, and every control has a name', async () => {
    await resize(kiln, 1280, 720);
    await kiln.menu('View', 'Reset Layout');
    const level = (await region(page, 'Viewport').boundingBox())!;
    expect(level.width * level.height).toBeGreaterThan(0.45 * 1280 * 720);
    for (const name of FOLDED) expect((await region(page, name).boundingBox())!.height).toBeLessThan(8);
    for (const name of FOLDED) await page.getByRole('tab', { name }).click({ position: { x: 20, y: 10 } });
    for (const name of PANELS) {
      await expect.poll(async () => (await region(page, name).boundingBox())?.width).toBeGreaterThan(200);
      await expect.poll(async () => (await region(page, name).boundingBox())?.height).toBeGreaterThan(80);
    }
    await region(page, 'Hierarchy')
      .getByRole('treeitem', { name: /^player$/i })
      .click();
    await expect(region(page, 'Inspector').getByRole('textbox').first()).toBeVisible();
    const outline = await page.locator('#app').ariaSnapshot();
    expect(
      outline.match(
        /^.*- (button|textbox|searchbox|spinbutton|combobox|checkbox|slider|tab|tree|listbox)( \[.*\])?(:.*)?$/gm,
      ),
    ).toBeNull();
  });

  await test.step('a start in a window with no size yet, or far too low, does not hang', async () => {
    for (const height of [100, 0]) {
      const squeezed = await page.addInitScript((height) => {
        const style = new CSSStyleSheet();
        style.replaceSync(`.window { height: ${height}px !important }`);
        document.adoptedStyleSheets = [style];
        localStorage.removeItem('kiln.layout');
      }, height);
      await page.reload();
      await page.locator('main[aria-busy=false]').waitFor({ state: 'attached' });
      await page.evaluate(() => void (document.adoptedStyleSheets = []));
      await squeezed.dispose();
    }
    await expect(page.getByRole('treeitem').first()).toBeVisible();
  });

  await test.step('the shortcut sheet lists the actions', async () => {
    await kiln.menu('Help', 'Keyboard Shortcuts');
    const sheet = page.getByRole('dialog', { name: 'Keyboard Shortcuts' });
    await sheet.getByRole('searchbox').fill('redo');
    await expect(sheet.getByRole('group')).toHaveText(/^Edit\s*Redo\s*Ctrl\s*Shift\s*Z$/);
    await sheet.getByRole('button', { name: 'Close dialog' }).click();
  });

  await test.step('one panel is docked elsewhere and another closed', async () => {
    const target = (await region(page, 'Hierarchy').boundingBox())!;
    await page.getByRole('tab', { name: 'History' }).hover({ position: { x: 20, y: 10 } });
    await page.mouse.down();
    await page.mouse.move(target.x + target.width / 2, target.y + target.height / 2, { steps: 8 });
    await page.mouse.up();
    await expect.poll(async () => (await region(page, 'History').boundingBox())?.x).toBe(target.x);
    await page.getByRole('tab', { name: 'Problems' }).press('Delete');
    await expect(region(page, 'Problems')).toBeHidden();
    await runCommand(page, 'theme light');
    await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  });

  await test.step('Settings records a key, shows its conflict, and scales the interface', async () => {
    await kiln.menu('File', 'Settings');
    const settings = page.getByRole('dialog', { name: 'Settings' });
    await settings.getByRole('searchbox').fill('keyboard shortcuts');
    for (const key of ['Escape', 'Control+S', 'F9']) {
      await settings.getByRole('button', { name: 'Add a shortcut' }).first().click();
      await page.keyboard.press(key);
    }
    await expect(settings.getByRole('alert')).toContainText('Ctrl+S is also the key of Save');
    await settings.getByRole('button', { name: 'Remove Ctrl+S' }).click();
    await expect(settings.getByRole('alert')).toHaveCount(0);
    await settings.getByRole('combobox', { name: 'Interface scale' }).selectOption({ label: '80%' });
    await expect.poll(() => page.evaluate(() => innerWidth)).toBe(1600);
  });

  await kiln.app.close();
  const { page: again } = await launch({ project: kiln.project, userData: kiln.userData });
  await expect.poll(async () => (await region(again, 'History').boundingBox())?.x).toBeLessThan(20);
  await expect(again.locator('html')).toHaveAttribute('data-theme', 'light');
  await expect(region(again, 'Problems')).toBeHidden();
  await again.keyboard.press('Alt+7');
  await expect(region(again, 'Problems')).toBeVisible();
  await runCommand(again, 'reset layout');
  await expect.poll(async () => (await region(again, 'History').boundingBox())?.x).toBeGreaterThan(800);
  for (const name of PANELS) await expect(again.getByRole('tab', { name })).toBeVisible();
  expect(await again.evaluate(() => devicePixelRatio)).toBeCloseTo(0.8);

  await test.step('a start leaves the panels as they were, and a closed viewport comes back large', async () => {
    const viewport = region(again, 'Viewport');
    const before = await viewport.boundingBox();
    await again.reload();
    await expect.poll(() => viewport.boundingBox()).toEqual(before);
    await again.getByRole('tab', { name: 'Viewport' }).press('Delete');
    await expect(viewport).toBeHidden();
    await again.keyboard.press('Alt+2');
    await expect.poll(async () => (await viewport.boundingBox())?.height).toBeGreaterThan(before.height / 2);
  });

  await again.keyboard.press('F9');
  await expect(again.getByRole('dialog', { name: 'Keyboard Shortcuts' })).toBeVisible();
});

test('tabs, History, Problems, a broken file and the welcome screen', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'level.scene': sceneOf(
        { id: 'a', name: 'Apple' },
        { id: 'b', name: 'Bean' },
        { id: 'c', name: 'Corn' },
      ),
      'cave.scene': sceneOf({
        id: 'bat',
        name: '<b>Bat</b>',
        components: { 'sindri.sprite': { texture: 'art/bat.png' } },
      }),
      'large.scene': sceneOf(...Array.from({ length: 5000 }, (_, index) => ({ id: `e${index}` }))),
      'broken.scene': '{\n  "format_version": 10,\n  "entities": [oops]\n}\n',
    },
  });
  const { page } = kiln;
  const entities = page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem');
  const steps = region(page, 'History').getByRole('option');
  const tabs = page.getByRole('tablist', { name: 'Documents' });

  await test.step('a click on a step goes there, and the save point is marked', async () => {
    await kiln.menu('View', 'Panels', 'History');
    await entities.filter({ hasText: 'Apple' }).click();
    await page.keyboard.press('Delete');
    await expect(entities).toHaveCount(2);
    await page.keyboard.press('Control+S');
    await expect(steps.nth(1).getByRole('img', { name: 'Save point' })).toBeVisible();
    await entities.filter({ hasText: 'Bean' }).click();
    await page.keyboard.press('Delete');
    await expect(steps).toHaveCount(3);
    await steps.first().click();
    await expect(entities).toHaveCount(3);
    await expect(tabs.getByRole('tab', { name: 'level.scene' })).toHaveAccessibleDescription('Unsaved');
    await page.keyboard.press('ArrowDown');
    await expect(entities).toHaveCount(2);
    await expect.poll(() => kiln.title()).toMatch(/^level\.scene/);
  });

  await test.step('keys and the Undo menu item go to the text field that has the focus', async () => {
    await entities.filter({ hasText: 'Corn' }).click();
    const search = page.getByRole('searchbox', { name: 'Search files' });
    await search.pressSequentially('w');
    await search.press('Delete');
    await kiln.menu('Edit', 'Undo');
    await expect(search).toHaveValue('');
    await expect(entities).toHaveCount(2);
    await entities.first().click();
    await kiln.menu('Edit', 'Undo');
    await expect(entities).toHaveCount(3);
    await page.keyboard.press('Control+Shift+Z');
    await expect(entities).toHaveCount(2);
  });

  await test.step('a click on a problem reaches its entity, in another tab', async () => {
    await goToFile(page, 'cave');
    await expect(entities).toHaveText(['<b>Bat</b>']);
    await tabs.getByRole('tab', { name: 'level.scene' }).click();
    await expect(entities).toHaveCount(2);
    await region(page, 'Problems')
      .getByRole('option', { name: /bat\.png/ })
      .click();
    await expect(tabs.getByRole('tab', { selected: true })).toHaveAccessibleName('cave.scene');
    await expect(entities).toHaveAttribute('aria-selected', 'true');
  });

  await test.step('a broken file shows its line, and opens once it is mended', async () => {
    await goToFile(page, 'broken');
    const failure = region(page, 'Viewport').getByRole('alert').filter({ hasText: 'could not be opened' });
    await expect(failure).toContainText('broken.scene:3:');
    await expect(failure).toContainText('"entities": [oops]');
    kiln.write('broken.scene', sceneOf({ id: 'mended', name: 'Mended' }));
    await expect(entities).toHaveText(['Mended']);
    await tabs.getByRole('button', { name: 'Close broken.scene' }).click();
    await expect(tabs.getByRole('tab')).toHaveCount(2);
  });

  await test.step('opening a large scene shows progress', async () => {
    const seen = page.evaluate(
      () =>
        new Promise((resolve) =>
          new MutationObserver(() => {
            const label = document.querySelector('progress')?.ariaLabel;
            if (label) resolve(label);
          }).observe(document.body, { childList: true, subtree: true }),
        ),
    );
    await goToFile(page, 'large');
    expect(await seen).toBe('Opening large.scene');
    await expect(page.getByText('5,000 entities', { exact: true })).toBeVisible();
    await expect(page.getByRole('progressbar')).toBeHidden();
  });

  await test.step('the welcome screen opens recent projects and the examples', async () => {
    await kiln.menu('File', 'Close Project');
    await page.getByRole('group', { name: 'Recent projects' }).getByRole('button').click();
    await expect(region(page, 'Assets').getByRole('treeitem', { name: 'cave.scene' })).toBeVisible();
    await kiln.menu('Help', 'Welcome Screen');
    await page
      .getByRole('group', { name: 'Examples' })
      .getByRole('button', { name: /platformer/i })
      .click();
    await expect(entities.filter({ hasText: /^player$/i })).toBeVisible();
  });
});
