import fs from 'node:fs';
import { join } from 'node:path';
import { fromRoot } from '../scripts/root';
import { expect, temporaryFolder, test } from './support';
import { driveViewport } from './viewport-driver';

const PIXELS = 36;
/** A gizmo's arm, in units. */
const ARM = 72 / PIXELS;

const block = (id: string, position: number[], more = {}, transform = {}) => ({
  id,
  name: id,
  transform_3d: { position, ...transform },
  components: { 'sindri.sprite': { texture: 'procedural:checkerboard' } },
  ...more,
});
const QUARTER_TURN = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const files = {
  'level.scene': JSON.stringify({
    format_version: 10,
    metadata: { editor: { pixelsPerUnit: PIXELS } },
    entities: [
      block('backdrop', [0, 0, -1], { editor: { locked: true } }, { scale: [18, 9, 1] }),
      block('front', [-6, 2, 0.5], {}, { z_locked: true }),
      block('behind', [-6, 2, 0]),
      block('a', [-4, -3, 0]),
      block('b', [-2, -2, 0]),
      block('c', [3, -3.5, 0]),
      block('parent', [6, 0, 0], {}, { rotation: QUARTER_TURN, scale: [2, 2, 1] }),
      block('child', [1, 1, 0], { parent: 'parent' }, { scale: [0.5, 0.5, 1] }),
    ],
  }),
  'crate.prefab': JSON.stringify({ format_version: 1, entities: [block('crate', [0, 0, 0])] }),
};

test('selects, moves, turns, scales and arranges with the mouse', async ({ launch }) => {
  const kiln = await launch({ files });
  const { page } = kiln;
  const { click, drag, saved, surface, screen, drawn } = await driveViewport(kiln, 'level.scene', PIXELS);
  const selected = page.getByRole('tree', { name: 'Hierarchy' }).getByRole('treeitem', { selected: true });
  const history = page.getByRole('region', { name: 'History' });
  const transformOf = async (id: string) => (await saved())[id].transform_3d;
  const clean = () => expect.poll(() => kiln.title()).not.toContain('●');
  const dirty = () => expect.poll(() => kiln.title()).toContain('●');

  await test.step('H4: clicking, cycling and boxing leave the scene clean, and pass over what is locked', async () => {
    for (const name of ['front', 'behind', 'front']) {
      await click([-6, 2]);
      await expect(selected).toHaveText([name]);
    }
    await drag([-5, -4], [0, -1]);
    await expect(selected).toHaveText(['a', 'b']);
    await click([0, 3]);
    await expect(selected).toHaveCount(0);
    await clean();
  });

  await test.step('a drag is one undo step, and Esc takes one back', async () => {
    await drag([-6, 2], [-3, 3]);
    await dirty();
    await page.keyboard.press('Control+z');
    await clean();
    await drag([-6, 2], [-3, 3], { beforeRelease: () => dirty().then(() => page.keyboard.press('Escape')) });
    await clean();
  });

  await test.step('snaps, locks an axis, nudges, and keeps a locked Z', async () => {
    await drag([-6, 2], [-4.9, 2.3], { keys: ['Control', 'Shift'] });
    await page.keyboard.press('Shift+ArrowUp');
    expect(await transformOf('front')).toMatchObject({ position: [-5, 3, 0.5], z_locked: true });
  });

  await test.step('counts every nudge, however fast the key repeats', async () => {
    const nudgeThrice = async (key: string, y: string) => {
      await page.evaluate((key) => {
        const press = { key, code: key, shiftKey: true, bubbles: true };
        for (let i = 0; i < 3; i++)
          document.activeElement!.dispatchEvent(new KeyboardEvent('keydown', press));
      }, key);
      await expect(page.getByLabel('Position Y', { exact: true })).toHaveValue(y);
    };
    await nudgeThrice('ArrowUp', '6');
    expect((await transformOf('front')).position).toEqual([-5, 6, 0.5]);
    await nudgeThrice('ArrowDown', '3');
    expect((await transformOf('front')).position).toEqual([-5, 3, 0.5]);
  });

  await test.step('drags a child along a world axis and stores the local result', async () => {
    await click([4, 2]);
    await drag([4 + ARM * 0.7, 2], [2 + ARM * 0.7, 3], { keys: ['Control'] });
    expect((await transformOf('child')).position).toEqual([1, 2, 0]);
  });

  await test.step('turns and scales several entities about their middle', async () => {
    await click([-4, -3]);
    await click([-2, -2], 'Shift');
    await page.keyboard.press('e');
    await drag([-3 + ARM, -2.5], [-3.05, -2.5 + ARM], { keys: ['Control'] });
    expect(await transformOf('a')).toMatchObject({
      position: [-2.5, -3.5, 0],
      rotation: [0, 0, 0.70710677, 0.70710677],
    });
    await page.keyboard.press('Control+z');
    await page.keyboard.press('r');
    await drawn();
    await drag([-3 + ARM, -2.5], [-3 + 2 * ARM, -2.5], { keys: ['Control'] });
    expect(await transformOf('b')).toMatchObject({ position: [-1, -2, 0], scale: [2, 1, 1] });
    await page.keyboard.press('Control+z');
    await page.keyboard.press('w');
  });

  await test.step('aligns, distributes, restacks and flips', async () => {
    await click([3, -3.5], 'Shift');
    for (const item of ['Align Bottom', 'Distribute Horizontally']) {
      await page.getByRole('button', { name: 'Arrange' }).click();
      await page.getByRole('menuitem', { name: item }).click();
      await expect(history).toContainText(`${item.split(' ')[0]} 3 entities`);
    }
    expect((await transformOf('b')).position).toEqual([-0.5, -3.5, 0]);
    await click([3, -3.5]);
    await page.keyboard.press(']');
    await dirty();
    await page.keyboard.press('Shift+H');
    const { c } = await saved();
    expect([c.components['sindri.sprite'].layer, c.transform_3d.scale]).toEqual([1, [-1, 1, 1]]);
  });

  await test.step('Alt-drag leaves the original, as one step', async () => {
    await drag([3, -3.5], [6, -3.5], { keys: ['Alt', 'Control'] });
    const copies = async () =>
      Object.values(await saved()).filter(({ transform_3d: { scale } }) => scale[0] === -1);
    await expect
      .poll(async () => (await copies()).map(({ transform_3d: { position } }) => position[0]))
      .toEqual([3, 6]);
    await page.keyboard.press('Control+z');
    expect(await copies()).toHaveLength(1);
  });

  await test.step('places a prefab by a drop and by the stamp', async () => {
    const crate = page.getByRole('region', { name: 'Assets' }).getByText('crate.prefab');
    await page.getByRole('button', { name: 'Snap', exact: true }).click();
    await crate.dragTo(surface);
    await crate.click();
    await page.getByRole('button', { name: 'Stamp', exact: true }).click();
    await click([1.1, 3.9]);
    const placed = async () =>
      Object.values(await saved())
        .filter(({ prefab }) => prefab)
        .map(({ transform_3d }) => transform_3d?.position ?? [0, 0, 0]);
    await expect
      .poll(async () => (await placed()).sort())
      .toEqual([
        [0, 0, 0],
        [1, 4, 0],
      ]);
  });

  await test.step('zooms at the cursor, pans with two fingers, and frames', async () => {
    await page.keyboard.press('q');
    await page.mouse.move(...screen([-4, -3.5]));
    await page.mouse.wheel(0, -400);
    await expect(page.getByRole('button', { name: 'Zoom 200%' })).toBeVisible();
    await drawn();
    await click([-4, -3.5]);
    await expect(selected).toHaveText(['a']);
    await page.mouse.wheel(7 * PIXELS, 0);
    await drawn();
    await click([-4.3, -3.5]);
    await expect(selected).toHaveText(['b']);
    await page.keyboard.press('f');
    await page.keyboard.press('Escape');
    await drawn();
    await click([0, 0]);
    await expect(selected).toHaveText(['b']);
  });
});

test('D7: grid cells, screen UI, the keyboard and the 3D view, under awkward names', async ({ launch }) => {
  const entities = [
    block('backdrop', [0, 0, -1], { editor: { locked: true } }, { scale: [18, 10, 1] }),
    {
      id: 'camera',
      transform_3d: { position: [0, 0, 10] },
      components: { 'sindri.camera': { projection: 'orthographic', vertical_size: 8, near: 0.1, far: 100 } },
    },
    {
      id: 'grid',
      transform_3d: { position: [-6, 0, 0] },
      components: {
        'sindri.tile_grid': { columns: 4, rows: 4, projection: 'orthogonal', space: 'projected' },
      },
    },
    block('pawn', [0, 0, 0], {
      components: {
        'sindri.sprite': { texture: 'procedural:checkerboard' },
        'sindri.grid.placement': { grid: 'grid', cell: [0, 0] },
      },
    }),
    block(
      'ui',
      [0, -0.5, 0],
      { name: 'a/b', components: { 'sindri.ui.image': { texture: 'coin #2.png', anchor: 'top' } } },
      { scale: [0.3, 0.3, 1] },
    ),
  ];
  const kiln = await launch({
    project: join(temporaryFolder(), 'Niveau été~ #1', '100% 地図'),
    files: {
      'level.scene': JSON.stringify({
        format_version: 10,
        metadata: { editor: { pixelsPerUnit: PIXELS } },
        entities,
      }),
      'coin #2.png': fs.readFileSync(fromRoot('resources/examples/platformer/art/coin.png')),
    },
  });
  const { page } = kiln;
  const { drag, saved, surface, screen, drawn } = await driveViewport(kiln, 'level.scene', PIXELS);
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const field = (name: string) => inspector.getByLabel(name, { exact: true });
  const named = async (name: string) => Object.values(await saved()).find((entity) => entity.name === name);

  await test.step('an entity on a grid moves by cells', async () => {
    await drag([-5.5, -0.5], [-3.3, -1.7]);
    await surface.press('ArrowDown');
    const { components, transform_3d } = await named('pawn');
    expect([components['sindri.grid.placement'].cell, transform_3d.position]).toEqual([
      [2, 2],
      [0, 0, 0],
    ]);
  });

  await test.step('screen UI follows the pointer, in its own units', async () => {
    await drag([0, 2], [4, 2], { keys: ['Control'] });
    expect((await named('a/b')).transform_3d.position).toEqual([1, -0.5, 0]);
  });

  await test.step('the stamp works from the keyboard, and the menu adds at the pointer', async () => {
    await page.getByRole('treeitem', { name: 'coin #2.png' }).click();
    await page.mouse.move(...screen([3, -2]));
    for (const key of ['s', 'ArrowRight', 'ArrowRight', 'Enter']) await surface.press(key);
    await expect(field('Texture')).toHaveValue('coin #2.png');
    expect((await named('coin #2')).transform_3d.position[0]).toBeCloseTo(4, 1);

    await surface.press('w');
    await page.mouse.click(...screen([7, 3]), { button: 'right' });
    await page.getByRole('menuitem', { name: 'Add Here' }).click();
    await page.getByRole('menuitem', { name: 'Solid Box' }).click();
    await expect(field('Name')).toHaveValue('Solid Box');
    expect((await named('Solid Box')).transform_3d.position).toEqual([7, 3, 0]);
  });

  await test.step('all colliders show on request', async () => {
    await page.getByRole('treeitem', { name: 'pawn' }).click();
    await drawn();
    const plain = await surface.screenshot();
    await kiln.menu('View', 'Show All Colliders');
    await expect.poll(async () => (await surface.screenshot()).equals(plain)).toBe(false);
  });

  await test.step('in 3D an entity slides over the ground, unless its Z is locked', async () => {
    await page.getByRole('treeitem', { name: 'Solid Box' }).click();
    const dragUpFromTheMiddle = async () => {
      await surface.press('f');
      await drawn();
      await drag([0, 0], [0, 2]);
      return (await named('Solid Box')).transform_3d.position;
    };
    await surface.press('3');
    const [, y, z] = await dragUpFromTheMiddle();
    expect([y, z < 0]).toEqual([3, true]);
    await field('Lock Z').click();
    const [, raised, kept] = await dragUpFromTheMiddle();
    expect([raised > 3, kept]).toEqual([true, z]);
  });
});
