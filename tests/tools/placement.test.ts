import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { block, level } from './scenes';

const CAMERA = {
  id: 'camera',
  transform_3d: { position: [0, 0, 10] },
  components: { 'sindri.camera': { projection: 'orthographic', vertical_size: 8, near: 0.1, far: 100 } },
};

const open = (...entities: object[]) => TestEditor.with({ 'level.scene': level(entities) }).openWindow();

test('an entity on a grid moves by cells', async () => {
  const ui = await open(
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
  );
  await ui.drag([-5.5, -0.5], [-3.3, -1.7]);
  await ui.press('ArrowDown');
  const { components, transform_3d } = (await ui.saved()).pawn;
  expect([components['sindri.grid.placement'].cell, transform_3d.position]).toEqual([
    [2, 2],
    [0, 0, 0],
  ]);
});

test('the collider of an entity on a grid has its handles where the entity is drawn', async () => {
  // The middle of the board's cell (3, 0) is at (6, 6).
  const ui = await open(
    {
      id: 'board',
      transform_3d: { position: [-8, 8, 0], scale: [4, 4, 1] },
      components: { 'sindri.tile_grid': { columns: 4, rows: 4 } },
    },
    {
      id: 'pawn',
      components: {
        'sindri.shape': {},
        'sindri.grid.placement': { grid: 'board', cell: [3, 0] },
        'sindri.physics2d.collider': { shape: { shape: 'box', half_extents: [2, 2] } },
      },
    },
  );
  await ui.select('pawn');
  await ui.drag([4, 6], [2, 6]);
  const { shape } = (await ui.saved()).pawn.components['sindri.physics2d.collider'];
  expect(shape.half_extents).toEqual([expect.closeTo(3, 0), 2]);
});

test('screen UI follows the pointer, in its own units', async () => {
  const components = { 'sindri.ui.image': { texture: 'procedural:checkerboard', anchor: 'top' } };
  const ui = await open(
    CAMERA,
    block('ui', [0, -0.5, 0], { name: 'a/b', components }, { scale: [0.3, 0.3, 1] }),
  );
  await ui.drag([0, 2], [4, 2], { keys: ['Control'] });
  expect((await ui.saved()).ui.transform_3d.position).toEqual([1, -0.5, 0]);
});

test('the menu adds at the pointer, and in 3D an entity slides over the ground unless its Z is locked', async () => {
  const editor = TestEditor.with({ 'level.scene': level([CAMERA]) });
  const ui = await editor.openWindow();
  await ui.menuAt([7, 3], 'Add Here', 'Solid Box');
  const [entity] = ui.selected;
  expect((await ui.saved())[entity]).toMatchObject({
    name: 'Solid Box',
    transform_3d: { position: [7, 3, 0] },
  });

  const dragUpFromTheMiddle = async () => {
    await ui.press('f');
    await ui.drag([0, 0], [0, 2]);
    return (await ui.saved())[entity].transform_3d.position;
  };
  await ui.press('3');
  const [, y, z] = await dragUpFromTheMiddle();
  expect([y, z < 0]).toEqual([3, true]);
  const transform = { ...editor.entity(entity).transform, zLocked: true };
  await editor.send('edit.setTransforms', { transforms: [{ entity, transform }] });
  const [, raised, kept] = await dragUpFromTheMiddle();
  expect([raised > 3, kept]).toEqual([true, z]);
});
