import { PNG } from 'pngjs';
import { expect, test } from './support';

const SCENE = {
  format_version: 10,
  entities: [
    {
      id: 'a',
      name: 'Anvil',
      transform_3d: { position: [1, 0, 0] },
      components: {
        'sindri.sprite': { texture: 'gone.png', layer: 1 },
        'game.loot': { gold: 3, odds: [0.5] },
      },
    },
    {
      id: 'b',
      name: 'Barn',
      transform_3d: { position: [5, 0, 0] },
      components: { 'sindri.sprite': { texture: 'hero.png', layer: 2 } },
    },
  ],
};

test('fields, pickers, many entities at once and a declared component', async ({ launch }) => {
  const kiln = await launch({
    open: 'a.scene',
    files: {
      'a.scene': JSON.stringify(SCENE),
      'hero.png': PNG.sync.write(new PNG({ width: 64, height: 48 })),
      'hero.sheet': JSON.stringify({
        format_version: 1,
        grid: { columns: 2, rows: 1, names: ['idle', 'run'] },
      }),
    },
  });
  const { page, row } = kiln;
  const { keyboard, mouse } = page;
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const control = (name: string) => inspector.getByLabel(name, { exact: true });
  const option = (name: string) => page.getByRole('listbox').getByRole('option', { name, exact: true });
  async function enter(name: string, text: string) {
    await control(name).fill(text);
    await keyboard.press('Enter');
  }
  async function saved() {
    await expect.poll(() => kiln.title()).toMatch(/^● /);
    await keyboard.press('Control+S');
    await expect.poll(() => kiln.title()).not.toMatch(/^● /);
    return JSON.parse(kiln.read('a.scene')).entities;
  }

  await test.step('numbers take expressions, and refuse what does not fit', async () => {
    await row('Anvil').click();
    await enter('Position Y', '16 * 3 / 2');
    await expect(control('Position Y')).toHaveValue('24');
    await keyboard.press('ArrowUp');
    await keyboard.press('ArrowUp');
    await expect(control('Position Y')).toHaveValue('24.2');
    await enter('Layer', '1.5');
    await expect(inspector.getByRole('alert')).toHaveText('layer must be a whole number, not 1.5.');
    await expect(control('Layer')).toHaveValue('1');
    await enter('Rotation Z', 'ninety');
    await expect(control('Rotation Z')).toHaveValue('0');
    await enter('Rotation Z', '90');
    expect((await saved())[0].transform_3d).toMatchObject({
      position: [1, 24.2, 0],
      rotation: [0, 0, 0.70710677, 0.70710677],
    });
  });

  await test.step('a scrub is one undo step, and Esc cancels it', async () => {
    const box = (await control('Position X').boundingBox())!;
    for (const cancel of [true, false]) {
      await mouse.move(box.x + 4, box.y + 8);
      await mouse.down();
      await mouse.move(box.x + 44, box.y + 8, { steps: 5 });
      await expect(control('Position X')).toHaveValue('2');
      if (cancel) await keyboard.press('Escape');
      await mouse.up();
      await expect(control('Position X')).toHaveValue(cancel ? '1' : '2');
    }
    await keyboard.press('Control+Z');
    await expect(control('Position X')).toHaveValue('1');
    await expect.poll(() => kiln.title()).not.toMatch(/^● /);
  });

  await test.step('a missing texture is a problem until another is picked', async () => {
    const problem = page.getByRole('region', { name: 'Problems' }).getByText(/gone\.png/);
    await expect(problem).toHaveCount(1);
    await control('Choose Texture').click();
    await option('hero.png').click();
    await control('Choose Texture frame').click();
    await page.getByRole('searchbox', { name: 'Search Texture frame' }).fill('run');
    await keyboard.press('Enter');
    await expect(control('Texture')).toHaveValue('hero.png#run');
    await expect(problem).toHaveCount(0);
  });

  await test.step('an unknown component is a tree, and typing stays with its entity', async () => {
    await enter('odds 1', '2');
    await control('Add to odds').click();
    await control('gold').fill('7');
    await row('Barn').click({ modifiers: ['Control'] });
    expect((await saved())[0].components['game.loot'].gold).toBe(7);
    expect(kiln.read('a.scene')).toContain('"odds": [2.0, 0.0]');
  });

  await test.step('many entities show mixed values and change together', async () => {
    await expect(control('Layer')).toHaveAttribute('placeholder', 'Mixed');
    await enter('Layer', '+= 10');
    await enter('Tint', '#ff000080');
    await enter('Position Y', '3');
    const entities = await saved();
    expect(entities).toMatchObject([
      {
        transform_3d: { position: [1, 3, 0] },
        components: { 'sindri.sprite': { layer: 11, tint: [1, 0, 0, 0.502] } },
      },
      {
        transform_3d: { position: [5, 3, 0] },
        components: { 'sindri.sprite': { layer: 12, tint: [1, 0, 0, 0.502] } },
      },
    ]);
  });

  await test.step('a component is declared, filled in and removed without opening a file', async () => {
    await row('Barn').click();
    await inspector.getByRole('button', { name: 'Add Component' }).click();
    await option('Declare a component…').click();
    const dialog = page.getByRole('dialog', { name: 'Project Components' });
    await dialog.getByLabel('Type name').fill('game.enemy');
    await dialog.getByRole('button', { name: 'Add Field' }).click();
    await dialog.getByLabel('Name of field 1').fill('speed');
    await dialog.getByLabel('Default', { exact: true }).fill('4');
    await dialog.getByRole('button', { name: 'Add Field' }).click();
    await dialog.getByLabel('Name of field 2').fill('target');
    await dialog.getByLabel('Type of field 2').selectOption('Entity');
    await dialog.getByRole('button', { name: 'Save' }).click();
    await expect(control('Speed')).toHaveValue('4');
    await control('Target').click();
    await option('Anvil').click();
    await expect(control('Target')).toHaveText('Anvil');
    expect((await saved())[1].components['game.enemy']).toEqual({ speed: 4, target: 'a' });

    kiln.write(
      'kiln.components.json',
      JSON.stringify({ components: { 'game.enemy': { fields: { angry: { kind: 'boolean' } } } } }),
    );
    await expect(control('Angry')).not.toBeChecked();
    await control('Options of Enemy').click();
    await page.getByRole('menuitem', { name: 'Remove Component' }).click();
    await expect(control('Enemy')).toHaveCount(0);
  });

  await test.step('a new sprite is as large as its frame', async () => {
    await kiln.menu('Entity', 'Add', 'Sprite');
    await option('hero.png').click();
    await option('idle').click();
    await expect(control('Name')).toHaveValue('idle');
    await expect(control('Scale X')).toHaveValue('2');
    await expect(control('Scale Y')).toHaveValue('3');
  });
});
