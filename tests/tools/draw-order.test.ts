import { expect, test } from 'vitest';
import { TestEditor } from '../support/editor';
import { block, level } from './scenes';

const ART = { 'sindri.sprite': { texture: 'procedural:checkerboard' } };
const map = (id: string, more = {}, tiles = {}) => ({
  id,
  transform_3d: { position: [-2, 2, 0] },
  components: {
    'sindri.tilemap': {
      texture: 'procedural:white',
      columns: 4,
      rows: 4,
      palette: [''],
      tiles: new Array(16).fill(0),
      ...tiles,
    },
  },
  ...more,
});

async function open(entities: object[]) {
  const editor = TestEditor.with({
    'level.scene': level(entities),
    'crate.prefab': JSON.stringify({ format_version: 1, entities: [block('crate', [0, 0, 0])] }),
  });
  const ui = await editor.openWindow();
  const frontToBack = async (point = [0, 0]) => {
    await ui.settled();
    const { scene, world, projection } = ui.stage.shown;
    return scene.pick(projection.toScreen([...point, 0])).map((handle) => world.get(handle).id);
  };
  return { editor, ui, frontToBack };
}

test('a saved scene keeps its order by id, until it is set to follow the hierarchy', async () => {
  const { editor, frontToBack } = await open([
    block('z', [0, 0, 0], { editor: { order: 0 } }),
    block('z_child', [0, 0, 0], { parent: 'z' }),
    block('a', [0, 0, 0], { editor: { order: 1 } }),
  ]);
  expect(await frontToBack()).toEqual(['z_child', 'z', 'a']);
  await editor.send('edit.setSceneSetting', { path: ['drawOrder'], value: 'hierarchy' });
  expect(await frontToBack()).toEqual(['a', 'z_child', 'z']);
  await editor.send('edit.reparent', { entities: ['z'], order: { side: 'after', sibling: 'a' } });
  expect(await frontToBack()).toEqual(['z_child', 'z', 'a']);
  const added = await editor.send('edit.add', { name: 'B', position: [0, 0], components: ART });
  expect(await frontToBack()).toEqual([added, 'z_child', 'z', 'a']);
});

test.each([
  ['a later id', [map('zz')]],
  ['more ancestors', [{ id: 'root' }, map('aa', { parent: 'root' })]],
  ['a higher layer', [map('aa'), map('zz', {}, { layer: 3 })]],
  ['a backdrop', [block('zz', [0, 0, 2], {}, { scale: [9, 9, 1] })]],
])('what is added shows, even over %s', async (_, entities) => {
  const { editor, frontToBack } = await open(entities);
  const sprite = await editor.send('edit.add', { name: 'Coin', position: [1, 1], components: ART });
  const crate = await editor.send('prefabs.place', { path: 'crate.prefab', position: [-1, -1, 0] });
  expect([(await frontToBack([1, 1]))[0], (await frontToBack([-1, -1]))[0]]).toEqual([sprite, crate.id]);
  expect(editor.labels).toEqual(['Add Coin', 'Place crate']);
});

test('a subtree sorts by the bottoms of its pictures, and a child goes with its parent', async () => {
  const { editor, frontToBack } = await open([
    { id: 'yard', components: { 'kiln.sort_y': {} } },
    block('tree', [0, 1, 0], { parent: 'yard' }, { scale: [1, 3, 1] }),
    block('hero', [0, 0.2, 5], { parent: 'yard' }),
    block('shadow', [0, -0.6, 0], { parent: 'hero' }),
  ]);
  expect(await frontToBack()).toEqual(['tree', 'shadow', 'hero']);
  await editor.send('edit.setField', {
    entities: ['yard'],
    component: 'kiln.sort_y',
    path: ['point'],
    value: 'position',
  });
  expect(await frontToBack()).toEqual(['shadow', 'hero', 'tree']);
});
