import { expect, test } from './support';
import { driveViewport } from './viewport-driver';

test('the forest follows the house and the road, and each bridge has its own length', async ({ launch }) => {
  const kiln = await launch({ copy: 'resources/examples/woodland', open: 'woodland.scene' });
  const { page, row } = kiln;
  const { click, drag, dragIn, saved } = await driveViewport(kiln, 'woodland.scene', 32, 2);
  const inspector = page.getByRole('region', { name: 'Inspector' });
  const builtBy = async (owner: string) =>
    Object.values(await saved()).filter(({ editor }) => editor?.buildOwner === owner);
  const near = (trees, [x, y], reach) =>
    trees.filter(({ transform_3d: { position: at } }) => Math.hypot(at[0] - x, at[1] - y) < reach);
  const first = await builtBy('forest');
  const [pinned] = near(first, [-11, -5], 1.5);

  await test.step('a tree is moved and pinned', async () => {
    const [x, y] = pinned.transform_3d.position;
    await click([x, y + 0.5]);
    await drag([x, y + 0.5], [x - 1, y + 0.5]);
    await inspector.getByRole('button', { name: 'Keep', exact: true }).click();
    await expect(inspector).toContainText('Pins');
  });
  const before = await saved();

  await test.step('the forest parts round the house while it is dragged, and one undo takes both back', async () => {
    const [felled] = near(first, [-6, -5], 1.5);
    const search = page.getByRole('region', { name: 'Hierarchy' }).getByRole('searchbox');
    await search.fill(felled.name);
    await expect(row(felled.name)).toBeVisible();
    await click([-8.7, 3.7]);
    await drag([-8.7, 3.7], [-6.7, -3.3], { beforeRelease: () => expect(row(felled.name)).toHaveCount(0) });
    await expect.poll(async () => near(await builtBy('forest'), [-6, -5], 2.5)).toEqual([]);
    const trees = await builtBy('forest');
    expect(near(first, [-6, -5], 2.5).length).toBeGreaterThan(3);
    expect(near(trees, [-8, 2.5], 2.5).length).toBeGreaterThan(3);
    expect(near(trees, [10, 0], 6)).toEqual(near(first, [10, 0], 6));
    expect(trees.find(({ id }) => id === pinned.id)).toEqual(before[pinned.id]);
    await page.keyboard.press('Control+z');
    await expect.poll(saved).toEqual(before);
    await search.fill('');
  });

  await test.step('trees leave a road as it is painted', async () => {
    const onRoad = (trees) =>
      trees.filter(
        ({ transform_3d: { position: at } }) => at[0] > -12 && at[0] < -3 && Math.floor(at[1]) === 6,
      );
    expect(onRoad(first).length).toBeGreaterThan(2);
    await row('Road').click();
    await page.getByRole('tab', { name: 'Tiles' }).click();
    await page
      .getByRole('group', { name: 'Terrains' })
      .getByRole('button', { name: 'road', exact: true })
      .click();
    await drag([-11.5, 6.5], [-3.5, 6.5]);
    await expect.poll(async () => onRoad(await builtBy('forest'))).toEqual([]);
    await page.keyboard.press('Control+z');
    await expect.poll(saved).toEqual(before);
  });

  await test.step('three bridges are placed, and each is dragged to its own length', async () => {
    await page.getByRole('button', { name: 'Move', exact: true }).click();
    await page.getByRole('tab', { name: 'Inspector' }).click();
    await row('Bridges').click();
    await page.keyboard.press('Delete');
    const assets = page.getByRole('region', { name: 'Assets' });
    await assets.getByRole('searchbox').fill('bridge.prefab');
    for (const [y, length] of [
      [5, 4],
      [0, 5],
      [-6, 6],
    ]) {
      await dragIn(assets.getByRole('treeitem', { name: /bridge\.prefab/ }), [2, y]);
      await expect(inspector).toContainText('Shows the output of bridge.prefab');
      await expect(inspector.getByRole('spinbutton', { name: 'End X' })).toHaveValue('3');
      await drag([5, y], [2 + length + 0.1, y]);
      await expect(inspector).toContainText('Built for this instance');
    }
    const bridges = Object.values(await saved()).filter(({ prefab }) =>
      prefab?.source.endsWith('bridge.prefab'),
    );
    const planks = [];
    for (const { id } of bridges) planks.push((await builtBy(id)).length);
    expect(planks.sort((a, b) => a - b)).toEqual([9, 11, 13]);
  });
});
