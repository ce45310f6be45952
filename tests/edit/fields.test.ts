import { expect, test } from 'vitest';
import { ExactNumber, type Json, type JsonPath } from '../../core/json/value';
import { openScene } from './support';

async function component(key: string, payload: object) {
  const scene = openScene([{ id: 'a', components: { [key]: payload } }]);
  const args = (path: JsonPath, value?: Json) => ({ entities: ['a'], component: key, path, value });
  return {
    async set(path: JsonPath, value?: Json) {
      await scene.edit('edit.setField', args(path, value));
      return scene.payload('a', key);
    },
    refused: (path: JsonPath, value: Json | undefined, reason: RegExp) =>
      scene.refused('edit.setField', args(path, value), reason),
  };
}

test('a field is spelt as its definition says, and nothing else is touched', async () => {
  const { set } = await component('sindri.sprite', { texture: 't.png', border_scale: 1, future: [1] });
  await set(['layer'], new ExactNumber('2.0'));
  expect(await set(['tint', 1], 0)).toBe(
    '{"texture":"t.png","border_scale":1,"future":[1],"layer":2,"tint":[1.0,0.0,1.0,1.0]}',
  );
  expect(await set(['tint'])).toBe('{"texture":"t.png","border_scale":1,"future":[1],"layer":2}');
});

test('bad values are refused', async () => {
  const { refused } = await component('sindri.sprite', { texture: 't.png' });
  await refused(['layer'], 1.5, /whole number/);
  await refused(['draw'], 'tiled', /one of simple, sliced/);
  await refused(['texture'], undefined, /texture is missing/);
  await refused(['tint', 9], 1, /no item 10/);
  await (
    await component('sindri.light', { kind: 'spot' })
  ).refused(['outer_angle'], 0.1, /less than the outer angle/);
});

test('a broken payload can be mended one field at a time', async () => {
  const { set } = await component('sindri.sprite', { texture: 4, layer: 'top' });
  await set(['layer'], 1);
  expect(await set(['texture'], 'a.png')).toBe('{"texture":"a.png","layer":1}');
});

test('choosing another variant swaps its fields and keeps the rest', async () => {
  const { set } = await component('sindri.camera', {
    projection: 'perspective',
    vertical_fov_degrees: 50,
    near: 0.5,
    far: 9.5,
    mine: 1,
  });
  expect(JSON.parse(await set(['projection'], 'orthographic'))).toEqual({
    projection: 'orthographic',
    vertical_size: 6,
    near: 0.5,
    far: 9.5,
    mine: 1,
  });
});

test('resizing a tilemap keeps each tile in its cell', async () => {
  const { set, refused } = await component('sindri.tilemap', {
    texture: '',
    palette: ['a', 'b'],
    columns: 2,
    rows: 2,
    tiles: [0, 1, 1, 0],
  });
  expect(JSON.parse(await set(['columns'], 3)).tiles).toEqual([0, 1, null, 1, 0, null]);
  expect(JSON.parse(await set(['rows'], 200)).tiles).toHaveLength(600);
  expect(JSON.parse(await set(['rows'], 1)).tiles).toEqual([0, 1, null]);
  await refused(['rows'], 1e8, /limit/);
});

test('the playing clip follows the clips', async () => {
  const { set } = await component('sindri.animation.sprite', { clips: {} });
  const clip = { frames: [], seconds_per_frame: 0.5 };
  expect(JSON.parse(await set(['clips', 'idle'], clip)).playing).toBe('idle');
  expect(JSON.parse(await set(['clips'], { rest: clip })).playing).toBe('rest');
  expect(JSON.parse(await set(['clips', 'rest'])).playing).toBeNull();
});

test('an unknown component takes any key and keeps number kinds', async () => {
  const { set } = await component('game.thing', { list: [1, 2, 3] });
  await set(['list', 1]);
  expect(await set(['__proto__', 'constructor'], new ExactNumber('1.0'))).toBe(
    '{"list":[1,3],"__proto__":{"constructor":1.0}}',
  );
});

test('many entities change together or not at all', async () => {
  const { edit, refused, payload, entity } = openScene([
    { id: 'a', components: { 'sindri.shape': { layer: 7 } } },
    { id: 'b' },
  ]);
  const on = { entities: ['a', 'b'], component: 'sindri.shape' };
  await edit('edit.addComponent', on);
  expect(payload('a', 'sindri.shape')).toBe('{"layer":7}');
  expect(payload('b', 'sindri.shape')).toBe('{"stroke":[0.49,1.0,0.77,1.0],"stroke_width":0.06}');
  await refused(
    'edit.setField',
    { ...on, path: ['layer'], values: [{ value: 1 }, { value: 'x' }] },
    /must be a number/,
  );
  await edit('edit.addComponent', { ...on, another: true });
  await edit('edit.removeComponent', on);
  expect(Object.keys(entity('b').components)).toEqual(['sindri.shape#2']);
  await refused('edit.addComponent', { ...on, component: 'no spaces' }, /not a component name/);
});
