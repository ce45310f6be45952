import type { Locator } from '@playwright/test';
import { readDocument, writeDocument } from '../core/document';
import { divergedRepository, git } from '../tests/support/git';
import { expect, test } from './support';

const level = (...entities: object[]): string =>
  writeDocument(readDocument(JSON.stringify({ format_version: 10, entities })).document);
const placed = (id: string, name: string, x: number): object => ({
  id,
  name,
  transform_3d: { position: [x, 0, 0] },
});

function option(dialog: Locator, conflict: RegExp, side: RegExp): Locator {
  return dialog.getByRole('radiogroup', { name: conflict }).getByRole('radio', { name: side });
}

test('D6, D2: a git conflict, and then an outside change, are resolved conflict by conflict', async ({
  launch,
}) => {
  const project = divergedRepository(
    { 'level.scene': level(placed('door', 'Door', 0), placed('key', 'Key', 0)) },
    {
      'level.scene': level(
        placed('door', 'Door', 1),
        placed('key', 'Gold key', 0),
        placed('lamp', 'Lamp', 0),
      ),
    },
    { 'level.scene': level(placed('door', 'Door', 2), placed('well', 'Well', 0)) },
  );
  const kiln = await launch({ project, open: 'level.scene' });
  const { page, row } = kiln;
  const dialog = page.getByRole('dialog', { name: 'Resolve conflicts in level.scene' });
  await expect(row('Lamp')).toBeVisible();

  expect(git(project, 'merge', 'theirs').status).toBe(1);
  await expect(page.getByText('unresolved git conflict at line 9')).toBeVisible();
  await page.getByRole('button', { name: 'Resolve conflicts…' }).click();
  await option(dialog, /^Door transform_3d.position/, /^Theirs \[2\.0/).check();
  await expect(dialog.getByRole('button', { name: 'Resolve and save' })).toBeDisabled();
  await option(dialog, /^Gold key/, /^Ours kept/).check();
  await dialog.getByRole('button', { name: 'Resolve and save' }).click();

  await expect(row('Well')).toBeVisible();
  const rest = [placed('key', 'Gold key', 0), placed('well', 'Well', 0)];
  expect(kiln.read('level.scene')).toBe(level(placed('door', 'Door', 2), placed('lamp', 'Lamp', 0), ...rest));
  await expect(page.getByRole('button', { name: 'Resolve conflicts…' })).toBeHidden();

  await row('Lamp').click();
  await page.keyboard.press('Delete');
  await expect(row('Lamp')).toBeHidden();
  kiln.write('level.scene', level(placed('door', 'Gate', 2), placed('lamp', 'Lamp', 5), ...rest));
  await page.getByRole('button', { name: 'Merge', exact: true }).click();
  await option(dialog, /^Lamp/, /^Mine deleted/).check();
  await dialog.getByRole('button', { name: 'Merge', exact: true }).click();
  await expect(row('Gate')).toBeVisible();
  await page.keyboard.press('Control+s');
  await expect.poll(() => kiln.read('level.scene')).toBe(level(placed('door', 'Gate', 2), ...rest));
});

test("D6: a file with git's own markers opens once they are resolved", async ({ launch }) => {
  const [start, end] = [placed('a', 'Start', 0), placed('z', 'End', 9)];
  const [lamp, well] = [placed('lamp', 'Lamp', 1), placed('well', 'Well', 2)];
  const project = divergedRepository(
    { 'level.scene': level(start, end) },
    { 'level.scene': level(start, lamp, end) },
    { 'level.scene': level(start, well, end) },
    { driver: false },
  );
  expect(git(project, 'merge', 'theirs').status).toBe(1);
  const kiln = await launch({ project, open: 'level.scene' });
  const { page } = kiln;

  await page.getByRole('button', { name: 'Resolve conflicts…' }).click();
  await expect(page.getByText('2 of 2 chosen')).toBeVisible();
  await page.getByRole('button', { name: 'Resolve and save' }).click();
  await expect(page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem')).toHaveCount(4);
  expect(kiln.read('level.scene')).toBe(level(start, lamp, well, end));
});
