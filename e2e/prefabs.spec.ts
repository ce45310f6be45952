import fs from 'node:fs';
import type { Locator } from '@playwright/test';
import { at, instance, prefab, scene, type Saved } from '../tests/prefab/files';
import { expect, test, type Kiln } from './support';

const shape = (fields: object): object => ({ components: { 'sindri.shape': fields } });
const disc = (dashes = 0): object => shape({ kind: 'ellipse', fill: [1, 0.8, 0.2, 1], dashes, layer: 0 });
const gem = (dashes = 0): string =>
  prefab(
    { id: 'gem', name: 'Gem', ...disc(dashes) },
    { id: 'glint', name: 'Glint', parent: 'gem', ...at(0, 1), ...disc() },
  );

function screen(kiln: Kiln) {
  const { page, row } = kiln;
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const field = (name: string): Locator => inspector.getByRole('spinbutton', { name, exact: true });
  return {
    page,
    row,
    field,
    box: inspector.getByRole('group', { name: 'Prefab' }),
    dialog: page.getByRole('dialog'),
    mark: (name: string): Locator =>
      inspector.getByRole('button', { name: `Overridden: ${name}`, exact: true }),
    asset: (name: string): Locator =>
      page.getByRole('region', { name: 'Assets' }).getByRole('treeitem', { name, exact: true }),
    choose: (name: string): Promise<void> => page.getByRole('menuitem', { name, exact: true }).click(),
    async type(name: string, value: string): Promise<void> {
      await field(name).fill(value);
      await field(name).press('Enter');
    },
    /** Selects a row, and shows its children. */
    async unfold(name: string): Promise<void> {
      await row(name).click();
      if ((await row(name).getAttribute('aria-expanded')) === 'false')
        await page.keyboard.press('ArrowRight');
    },
    async saved(file: string): Promise<Saved[]> {
      await page.keyboard.press('Control+S');
      await expect.poll(() => kiln.title()).not.toContain('●');
      return JSON.parse(kiln.read(file)).entities;
    },
  };
}

test('a prefab is made, placed, overridden, applied, reverted and unpacked', async ({ launch }) => {
  const kiln = await launch({
    open: 'level.scene',
    files: {
      'gem.prefab': gem(),
      'level.scene': scene(
        { id: 'chest', name: 'Chest', ...at(-3), ...shape({ fill: [0.5, 0.3, 0.1, 1] }) },
        instance('loot', 'gem.prefab', {}, { parent: 'chest', ...at(0, 1) }),
      ),
    },
  });
  const { page, row, field, box, dialog, mark, asset, choose, type, unfold, saved } = screen(kiln);

  await test.step('make', async () => {
    await row('Chest').click({ button: 'right' });
    await choose('Make Prefab…');
    await expect(dialog.getByRole('textbox')).toHaveValue('chest.prefab');
    await dialog.getByRole('button', { name: 'Create' }).click();
    await expect(box).toContainText('Instance ofchest.prefab');
    await expect(row('Chest')).toHaveAccessibleDescription('Instance of chest.prefab');
    expect(await saved('level.scene')).toMatchObject([instance('chest', 'chest.prefab', {}, at(-3))]);
  });

  await test.step('override, and revert one field', async () => {
    await unfold('Chest');
    await row('Gem').click();
    await type('Dashes', '4');
    await type('Layer', '2');
    await box.getByRole('button', { name: '2 overrides' }).click();
    await expect(box).toContainText('Shape › Layer0 → 2');
    await mark('Shape › Layer').click();
    await expect(page.getByRole('menuitem', { name: 'Prefab: 0' })).toBeVisible();
    await choose('Revert');
    await expect(field('Layer')).toHaveValue('0');
    await expect(mark('Shape › Layer')).toBeHidden();
  });

  await test.step('P5: apply one field to the prefab of my choice', async () => {
    await type('Layer', '3');
    await mark('Shape › Layer').click();
    await expect(page.getByRole('menuitem', { name: 'Apply to chest.prefab' })).toBeVisible();
    await choose('Apply to gem.prefab');
    await expect(mark('Shape › Layer')).toBeHidden();
    await expect(mark('Shape › Dashes')).toBeVisible();
    expect(JSON.parse(kiln.read('gem.prefab')).entities[0]).toMatchObject(shape({ layer: 3, dashes: 0 }));
    await page.keyboard.press('Control+Z');
    await expect(mark('Shape › Layer')).toBeVisible();
    expect(kiln.read('gem.prefab')).toBe(gem());
  });

  await test.step('remove an inner entity, restore it, and revert the rest', async () => {
    await unfold('Gem');
    await row('Glint').click();
    await page.keyboard.press('Delete');
    await row('Chest').click();
    await box.getByRole('button', { name: 'Restore Glint' }).click();
    await expect(row('Glint')).toBeVisible();
    await box.getByRole('button', { name: 'Revert All' }).click();
    await expect(box.getByRole('list')).toBeHidden();
  });

  await test.step('unpack one level', async () => {
    await box.getByRole('button', { name: 'Prefab actions' }).click();
    await choose('Unpack');
    await expect(box).toBeHidden();
    expect((await saved('level.scene')).map(({ id, prefab }) => [id, prefab])).toEqual([
      ['chest', undefined],
      ['chest/loot', { source: 'gem.prefab' }],
    ]);
  });

  await test.step('drag one into the viewport', async () => {
    await asset('chest.prefab').dragTo(page.getByRole('application', { name: 'Scene' }));
    await expect(box).toContainText('Instance ofchest.prefab');
  });
});

test('instances follow their prefab through edits, mishaps, variants and renames', async ({ launch }) => {
  const level = scene(
    instance('a', 'gem.prefab', { overrides: { gem: shape({ layer: 5 }) } }, { name: 'A', ...at(-2) }),
    instance('lost', 'lost.prefab', {}, { name: 'Lost', ...at(2) }),
  );
  const files = {
    'gem.prefab': gem(),
    'level.scene': level,
    'pick.ts': 'export const pick = (n) => `${n}.prefab`;\n',
  };
  const kiln = await launch({ open: 'level.scene', files });
  const { page, row, field, box, dialog, asset, choose, type, saved } = screen(kiln);

  await test.step('another program changes it: one undo step, which can be taken back and updated', async () => {
    await row('A').click();
    kiln.write('gem.prefab', gem(6));
    await expect(field('Dashes')).toHaveValue('6');
    await expect(field('Layer')).toHaveValue('5');
    expect(await kiln.title()).not.toContain('●');
    await page.keyboard.press('Control+Z');
    await expect(field('Dashes')).toHaveValue('0');
    await expect(box.getByRole('button', { name: 'Apply All' })).toBeDisabled();
    await page.getByRole('button', { name: 'Update Instances' }).click();
    await expect(field('Dashes')).toHaveValue('6');
  });

  await test.step('P2: a placeholder heals', async () => {
    await row('Lost').click();
    await expect(box.getByRole('alert')).toContainText('"lost.prefab" is missing');
    kiln.write('lost.prefab', gem(2));
    await expect(field('Dashes')).toHaveValue('2');
  });

  await test.step('a variant is edited in its own tab, and replaces the prefab', async () => {
    await asset('gem.prefab').click({ button: 'right' });
    await choose('Create Variant…');
    await dialog.getByRole('textbox').fill('ruby');
    await page.keyboard.press('Enter');
    await expect(box).toContainText('Instance ofgem.prefab');
    await type('Dashes', '9');
    await expect.poll(() => kiln.title()).toContain('● ruby.prefab');
    await saved('ruby.prefab');
    await asset('level.scene').dblclick();
    await row('A').click();
    await kiln.menu('Entity', 'Prefab', 'Replace Prefab');
    await dialog.getByRole('searchbox').fill('ru');
    await page.keyboard.press('Enter');
    await expect(box).toContainText('A variant ofgem.prefab');
    await expect(field('Dashes')).toHaveValue('9');
    await expect(field('Layer')).toHaveValue('5');
  });

  await test.step('its uses are found, and follow a rename', async () => {
    await asset('gem.prefab').click({ button: 'right' });
    await choose('Find Uses');
    await expect(dialog.getByRole('option')).toHaveText([
      /ruby.prefab$/,
      /^Athrough ruby.prefab\s*level.scene$/,
    ]);
    await page.keyboard.press('Escape');
    await asset('ruby.prefab').click();
    await page.keyboard.press('F2');
    await dialog.getByRole('textbox').fill('garnet.prefab');
    await page.keyboard.press('Enter');
    await expect(dialog.getByRole('option')).toHaveText([/pick.ts:1/]);
    await page.keyboard.press('Escape');
    expect((await saved('level.scene'))[0]).toMatchObject(instance('a', 'garnet.prefab'));
  });
});

test('a deleted prefab, an undone rename and a conflict each get one banner with a way out', async ({
  launch,
}) => {
  const gems = [-2, 2].map((x) => instance(`gem${x}`, 'gem.prefab', {}, { name: `At ${x}`, ...at(x) }));
  const kiln = await launch({
    open: 'level.scene',
    files: { 'gem.prefab': gem(), 'level.scene': scene(...gems) },
  });
  const { page, row, dialog, saved } = screen(kiln);
  const banners = page.locator('.banners > *');
  const press = (name: string): Promise<void> => banners.getByRole('button', { name }).click();
  await row('At 2').click();

  fs.rmSync(kiln.path('gem.prefab'));
  await expect(banners).toHaveText([/gem.prefab has been deleted or moved. 2 instances show/]);
  await press('Restore File');
  await expect(banners).toHaveCount(0);
  expect(kiln.read('gem.prefab')).toBe(gem());

  await kiln.request('assets.move', { from: 'gem.prefab', to: 'ruby.prefab' });
  await row('At 2').click();
  await page.keyboard.press('Control+Z');
  await expect(banners).toHaveText([/still names gem.prefab, which is now ruby.prefab/]);
  await press('Update References');
  await expect(banners).toHaveCount(0);
  expect((await saved('level.scene'))[0].prefab).toEqual({ source: 'ruby.prefab' });

  kiln.write('ruby.prefab', `<<<<<<< a\n${gem(1)}=======\n${gem(2)}>>>>>>> b\n`);
  await expect(banners).toHaveText([/ruby.prefab has an unresolved git conflict/]);
  kiln.write('ruby.prefab', gem());
  await expect(banners).toHaveCount(0);

  const door = (name: string): string => scene({ id: 'door', name });
  kiln.write(
    'level.scene',
    `<<<<<<< a\n${door('Oak')}||||||| base\n${scene()}=======\n${door('Iron')}>>>>>>> b\n`,
  );
  await expect(banners).toHaveText([/level.scene has an unresolved git conflict/]);
  await press('Resolve conflicts…');
  await dialog.getByRole('radio', { name: /^Keep both/ }).check();
  await dialog.getByRole('button', { name: 'Resolve and save' }).click();
  await expect(row('Oak')).toBeVisible();
  await expect(row('Iron')).toBeVisible();
  await expect(banners).toHaveCount(0);
});

test('bridges take a param together, and one is edited in place', async ({ launch }) => {
  const kiln = await launch({ copy: 'resources/examples/woodland', open: 'woodland.scene' });
  const { page, row, field, box, dialog, mark, choose, type, unfold } = screen(kiln);
  const trail = page.getByRole('navigation', { name: 'Prefab breadcrumb' });
  await unfold('Bridges');
  await row('Middle Bridge').click();
  await row('North Bridge').click({ modifiers: ['Shift'] });
  await type('End X', '6');
  await expect(box).toContainText('2 overrides in 2 of them');
  await mark('Builder › Params › End').click();
  await choose('Apply to bridge.prefab');
  await expect(box).toContainText('No overrides');

  await box.getByRole('button', { name: 'bridge.prefab' }).click();
  await expect(trail).toContainText('woodland.scene');
  await expect(page.locator('canvas.backdrop')).toBeVisible();
  await expect(field('End X')).toHaveValue('6');
  await type('End X', '4');
  await expect.poll(() => kiln.title()).toContain('● bridge.prefab');
  await trail.getByRole('button', { name: 'woodland.scene', exact: true }).click();
  await dialog.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(box).toContainText('2 instances of');
  await expect(field('End X')).toHaveValue('4');
  await expect(page.locator('canvas.backdrop')).toBeHidden();
});
