import { expect, it } from 'vitest';
import { readDeclaredComponents } from '../../core/components';
import { quatFromAngle } from '../../core/math';
import { useViewport } from '../../renderer/shell/app';
import { useEntityPick } from '../../renderer/shell/fields';
import { documentText } from '../play/support';
import { TestEditor } from '../support/editor';

const fields = {
  home: { kind: 'point' },
  sight: { kind: 'radius' },
  zone: { kind: 'rectangle' },
  loot: { kind: 'enum', enum: 'Item' },
};
const declarations = (enums) => JSON.stringify({ enums, components: { 'game.guard': { fields } } });
const near = (values) => values.map((value) => expect.closeTo(value, 1));

async function open() {
  const guard = { home: [3, 0], sight: 4, zone: [-2, -2, 1, 1] };
  const editor = TestEditor.with({
    'kiln.components.json': declarations({ Item: [{ name: 'key' }] }),
    'guard.prefab': documentText([{ id: 'guard', components: { 'game.guard': guard } }], 1),
    'post.prefab': documentText(
      [{ id: 'post' }, { id: 'man', parent: 'post', prefab: { source: 'guard.prefab' } }],
      1,
    ),
    'level.scene': documentText([
      {
        id: 'post',
        prefab: { source: 'post.prefab' },
        transform_3d: { rotation: quatFromAngle(Math.PI / 2), scale: [2, 2, 1] },
      },
      {
        id: 'crate',
        transform_3d: { position: [-4, 2, 0] },
        components: { 'sindri.shape': { fill: [1, 1, 1, 1] } },
      },
    ]),
  });
  const ui = await editor.openWindow();
  const { world, id } = editor.session.active;
  const read = (entity, type) =>
    editor.session.components.registry.get(type).of(world.get(world.require(entity)).components);
  return { editor, ui, read, id };
}

it('places are dragged where they show, in a turned and nested instance', async () => {
  const { ui, read } = await open();
  await ui.select('post/man');
  await ui.drag([0, 3], [-1, 2]);
  await ui.drag([Math.SQRT2 * 2, Math.SQRT2 * 2], [3, 0]);
  await ui.drag([2, -2], [3, -3]);
  expect(read('post/man', 'game.guard')).toEqual({
    home: near([2, 1]),
    sight: expect.closeTo(3, 1),
    zone: near([-3, -3, 2, 2]),
    loot: 'key',
  });
});

it('a click answers a field that asks for an entity, and leaves the selection', async () => {
  const { ui } = await open();
  await ui.select('post/man');
  const picked = [];
  useEntityPick().start((id) => picked.push(id));
  await ui.click([-4, 2]);
  expect([picked, ui.selected]).toEqual([['crate'], ['post/man']]);
});

it('a polygon is drawn by clicks, unless it crosses itself, and a collider added to it follows it', async () => {
  const { editor, ui, read, id } = await open();
  await ui.run('Polygon');
  for (const point of [
    [1, 1],
    [3, 1],
    [2, 4],
    [4, 3],
  ] as const)
    await ui.click(point);
  await ui.press('Enter');
  expect(ui.notices.splice(0)).toMatchObject([{ message: expect.stringContaining('crosses itself') }]);
  expect(ui.selected).toEqual([]);
  await ui.press('Backspace', 'Enter');
  const [drawn] = ui.selected;
  expect(useViewport().tool).toBe('tool.move');
  expect(read(drawn, 'kiln.outline').points).toEqual(
    [
      [-1, -1],
      [1, -1],
      [0, 2],
    ].map(near),
  );
  await editor.session.request('edit.addComponent', {
    document: id,
    entities: [drawn],
    component: 'sindri.physics2d.collider',
  });
  expect(read(drawn, 'kiln.polygon_collider').points).toEqual([]);
});

it('a path is clicked and an area dragged', async () => {
  const { editor, ui, read } = await open();
  await ui.run('Path');
  await ui.click([1, 1]);
  await ui.doubleClick([5, 1]);
  expect(read(ui.selected[0], 'kiln.outline')).toMatchObject({
    shape: 'path',
    points: [
      [-2, 0],
      [2, 0],
    ].map(near),
  });
  await ui.run('Area');
  await ui.drag([-6, -1], [-2, -3]);
  expect(editor.poseOf(ui.selected[0])).toMatchObject({
    position: near([-4, -2, 0]),
    scale: near([4, 2, 1]),
  });
});

it('an enum that is faulty or still in use is named', async () => {
  const { problems } = readDeclaredComponents(declarations({ Item: [{ name: 'key' }, { name: 'key' }] }));
  expect(problems[0].message).toBe('The enum Item has "key" twice.');
  const { editor } = await open();
  await expect(editor.session.request('components.declareEnums', { enums: {} })).rejects.toThrow(
    /game.guard.loot names the enum "Item"/,
  );
});
