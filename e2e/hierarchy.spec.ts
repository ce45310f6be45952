import type { Locator, Page } from '@playwright/test';
import { expect, test } from './support';

interface Saved {
  id: string;
  name?: string;
  parent?: string;
  disabled?: boolean;
  transform_3d?: { position: number[] };
  editor?: Record<string, unknown>;
}

const scene = (entities: object[]) => JSON.stringify({ format_version: 10, entities });
const row = (page: Page, name: string) =>
  page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem', { name, exact: true });
const rows = (page: Page) => page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem');

/** Holds a row over another, `down` of the way from its top. */
async function hold(from: Locator, over: Locator, down = 0.5) {
  const box = (await over.boundingBox())!;
  await from.hover();
  await from.page().mouse.down();
  await from.page().mouse.move(box.x + box.width / 3, box.y + box.height * down, { steps: 3 });
}

test('selecting, renaming, dragging, grouping and the clipboard', async ({ launch }) => {
  const kiln = await launch({
    open: 'a.scene',
    files: {
      'a.scene': scene([
        { id: 'a', name: 'Anvil', transform_3d: { position: [1, 2, 0] } },
        { id: 'b', name: 'Barn', transform_3d: { position: [10, 0, 0] } },
        { id: 'c', name: 'Cow', parent: 'b' },
        { id: 'd', name: 'Duck' },
      ]),
      'b.scene': scene([]),
    },
  });
  const { page } = kiln;
  const { keyboard, mouse } = page;
  async function saved(file = 'a.scene') {
    await expect.poll(() => kiln.title()).toMatch(/^● /);
    await keyboard.press('Control+S');
    await expect.poll(() => kiln.title()).not.toMatch(/^● /);
    return (JSON.parse(kiln.read(file)) as { entities: Saved[] }).entities;
  }

  await test.step('a row offers its flags under the pointer, and keeps showing those that are on', async () => {
    const duck = row(page, 'Duck');
    await duck.click();
    await duck.getByRole('button', { name: 'Lock' }).click();
    await page.getByRole('application', { name: 'Scene' }).hover();
    await expect(duck.getByRole('button')).toHaveAccessibleName('Unlock');
    await expect(page.getByRole('button', { name: 'Locked in the viewport' })).toHaveAttribute(
      'aria-pressed',
      'true',
    );
    await keyboard.press('Control+z');
    await expect(duck.getByRole('button')).toHaveCount(0);
  });

  await test.step('the keyboard moves, folds, extends and renames', async () => {
    await row(page, 'Anvil').click();
    await keyboard.press('ArrowDown');
    await keyboard.press('ArrowLeft');
    await expect(rows(page)).toHaveText(['Anvil', 'Barn', 'Duck']);
    await keyboard.press('ArrowRight');
    await keyboard.press('Shift+End');
    await expect(page.getByRole('treeitem', { selected: true }).and(rows(page))).toHaveText([
      'Barn',
      'Cow',
      'Duck',
    ]);
    await keyboard.press('End');
    await keyboard.press('F2');
    await expect(page.getByRole('textbox', { name: 'New name' })).toBeFocused();
    await keyboard.type('<b>a/b');
    await keyboard.press('Enter');
    await expect(row(page, '<b>a/b')).toBeVisible();
    for (const key of ['h', 'Control+L', 'Shift+D']) await keyboard.press(key);
    expect((await saved()).at(-1)).toMatchObject({
      name: '<b>a/b',
      disabled: true,
      editor: { hidden: true, locked: true },
    });
  });

  await test.step('an illegal drop is shown before it happens; a legal one keeps the pose', async () => {
    await hold(row(page, 'Barn'), row(page, 'Cow'));
    await expect(page.getByText('"Barn" cannot go inside itself.')).toBeVisible();
    await mouse.up();
    await hold(row(page, 'Anvil'), row(page, 'Cow'), 0.9);
    await mouse.up();
    await expect(rows(page)).toHaveText(['Barn', 'Cow', 'Anvil', '<b>a/b']);
    expect((await saved())[0]).toMatchObject({
      parent: 'b',
      transform_3d: { position: [-9, 2, 0] },
      editor: { order: 1 },
    });
    await keyboard.press('Control+ArrowUp');
    await expect(rows(page)).toHaveText(['Barn', 'Anvil', 'Cow', '<b>a/b']);
  });

  await test.step('duplicate, group, delete and search', async () => {
    await keyboard.press('Control+D');
    await expect(row(page, 'Anvil')).toHaveCount(2);
    await expect(row(page, 'Anvil').last()).toHaveAttribute('aria-selected', 'true');
    await row(page, 'Cow').click({ modifiers: ['Control'] });
    await row(page, 'Cow').click({ button: 'right' });
    await page.getByRole('menuitem', { name: /^Group/ }).click();
    await expect(row(page, 'Group')).toHaveAttribute('aria-selected', 'true');
    await keyboard.press('Delete');
    await expect(rows(page)).toHaveText(['Barn', 'Anvil', '<b>a/b']);
    await keyboard.press('Control+Z');
    await page.getByRole('searchbox', { name: 'Search entities' }).fill('anv');
    await expect(rows(page)).toHaveCount(2);
    await page.getByRole('searchbox', { name: 'Search entities' }).fill('');
  });

  await test.step('a cut is pasted into another scene, and other text is not', async () => {
    await row(page, 'Barn').click();
    await keyboard.press('Control+X');
    await expect(rows(page)).toHaveCount(1);
    await kiln.request('files.open', { path: 'b.scene' });
    await expect(page.getByText('The scene is empty')).toBeVisible();
    await keyboard.press('Control+V');
    expect((await saved('b.scene')).map(({ name }) => name).sort()).toEqual([
      'Anvil',
      'Anvil',
      'Barn',
      'Cow',
      'Group',
    ]);
    await kiln.inMain(({ clipboard }) => clipboard.writeText('not entities'));
    await keyboard.press('Control+V');
    await expect(page.getByText('The clipboard holds no entities to paste.')).toBeVisible();
    expect(await kiln.title()).not.toMatch(/^● /);
  });

  await test.step('S1: only the rows in view exist in a large scene', async () => {
    kiln.write(
      'b.scene',
      scene(Array.from({ length: 10_000 }, (_, i) => ({ id: `n${String(i).padStart(4, '0')}` }))),
    );
    await row(page, 'n0000').click();
    await keyboard.press('End');
    await expect(row(page, 'n9999')).toBeInViewport();
    expect(await rows(page).count()).toBeLessThan(80);
  });

  await test.step('a name being typed is kept when its row is scrolled away', async () => {
    await keyboard.press('F2');
    await expect(page.getByRole('textbox', { name: 'New name' })).toBeFocused();
    await keyboard.type('Last');
    await mouse.wheel(0, -1_000_000);
    expect((await saved('b.scene')).at(-1)).toMatchObject({ name: 'Last' });
    await expect(row(page, 'n0000')).toBeInViewport();
    await expect(page.getByRole('tree', { name: 'Hierarchy' })).toBeFocused();
  });
});
