import { expect, test } from 'vitest';
import { cameraBehavior } from '../../core/components';
import { pose } from '../support/worlds';
import { TestEditor } from '../support/editor';
import { openScene, prefab, scene } from './support';

const follows = (target: string) => ({ 'sindri.camera.behavior': { follow: { target } } });
const COIN = prefab([{ id: 'coin' }, { id: 'sparkle', parent: 'coin', components: follows('coin') }]);

test('P6: the copy points at the copy, and other references stay', async () => {
  const { edit, entity, payload } = openScene([
    { id: 'camera', components: { ...follows('hero'), 'sindri.grid.placement': { grid: 'map' } } },
    {
      id: 'hero',
      components: { 'game.pet': { target: 'camera', kind: 'hero' }, 'sindri.tags': { tags: ['hero'] } },
    },
    { id: 'map' },
  ]);
  const [camera, hero] = await edit('edit.duplicate', { entities: ['camera', 'hero'] });
  expect(cameraBehavior.of(entity(camera).components)?.follow?.target).toBe(hero);
  expect(payload(camera, 'sindri.grid.placement')).toBe('{"grid":"map"}');
  expect(entity(hero).components).toEqual({
    'game.pet': { target: camera, kind: 'hero' },
    'sindri.tags': { tags: ['hero'] },
  });
  expect(cameraBehavior.of(entity('camera').components)?.follow?.target).toBe('hero');
});

test('P6: a declared entity field follows too', async () => {
  const declarations = { components: { 'game.enemy': { fields: { prey: { kind: 'entity' } } } } };
  const { edit, entity } = openScene(
    [{ id: 'a', components: { 'game.enemy': { prey: 'b' } } }, { id: 'b' }],
    {
      'kiln.components.json': JSON.stringify(declarations),
    },
  );
  const [a, b] = await edit('edit.duplicate', { entities: ['a', 'b'] });
  expect(entity(a).components['game.enemy']).toEqual({ prey: b });
});

test('a copied instance keeps its overrides and guests, and references into it follow', async () => {
  const { edit, entity, childrenOf } = openScene(
    [
      { id: 'c', prefab: { source: 'coin.prefab', overrides: { sparkle: { name: 'Glint' } } } },
      { id: 'guest', parent: 'c/sparkle', components: follows('c/sparkle') },
    ],
    { 'coin.prefab': COIN },
  );
  const [copy] = await edit('edit.duplicate', { entities: ['c'] });
  expect(entity(`${copy}/sparkle`)).toMatchObject({ name: 'Glint', link: { instance: copy } });
  expect(childrenOf(`${copy}/sparkle`)[0].components).toEqual(follows(`${copy}/sparkle`));

  const [plain] = await edit('edit.duplicate', { entities: ['c/sparkle'] });
  expect(entity(plain)).toMatchObject({ link: undefined, components: follows('c') });
});

test('a copied target owns the copies of what it built; a built entity copied alone is authored', async () => {
  const { edit, entity, childrenOf } = openScene([
    { id: 'row', components: { 'kiln.builder': { source: 'row.ts' } } },
    { id: 'post-1', name: 'post', parent: 'row', editor: { buildOwner: 'row', buildKey: 'post' } },
  ]);
  const [row] = await edit('edit.duplicate', { entities: ['row'] });
  expect(childrenOf(row).map(({ editor }) => editor)).toEqual([{ buildOwner: row, buildKey: 'post' }]);
  const [post] = await edit('edit.duplicate', { entities: ['post-1'] });
  expect(entity(post).editor).toEqual({});
});

test('a paste into another scene keeps world poses, number kinds and the files meant', async () => {
  const editor = TestEditor.with({
    'one/a.scene': scene([
      { id: 'p', transform_3d: pose(10, 0) },
      {
        id: 'a',
        parent: 'p',
        transform_3d: pose(1, 2),
        components: { 'sindri.sprite': { texture: 'hero.png#run' }, 'x.y': { n: 'FLOAT' } },
      },
      { id: 'c', parent: 'a', prefab: { source: 'coin.prefab' } },
    ]).replace('"FLOAT"', '1.0'),
    'one/hero.png': '',
    'one/coin.prefab': COIN,
    'two/b.scene': scene([{ id: 'q', transform_3d: pose(0, 5) }]),
  });
  editor.open('one/a.scene');
  const text = await editor.send('edit.copy', { entities: ['a'] });
  editor.open('two/b.scene');
  const { edit, poseOf, payload, childrenOf } = editor;
  const [pasted] = await edit('edit.paste', { text, parent: 'q' });
  expect(poseOf(pasted).position).toEqual([11, 2, 0]);
  expect(payload(pasted, 'x.y')).toBe('{"n":1.0}');
  expect(payload(pasted, 'sindri.sprite')).toBe('{"texture":"one/hero.png#run"}');
  expect(childrenOf(pasted)[0].link).toMatchObject({ source: 'one/coin.prefab' });
});

test('a cut comes back under its own id once, and as a copy after that', async () => {
  const { edit, send, text } = openScene([
    { id: 'a', transform_3d: pose(0.1, 0.7) },
    { id: 'b', components: follows('a') },
  ]);
  const before = text();
  const clipboard = await send('edit.copy', { entities: ['a'], cut: true });
  await edit('edit.delete', { entities: ['a'] });
  await edit('edit.paste', { text: clipboard });
  expect(text()).toBe(before);
  expect(await edit('edit.paste', { text: clipboard })).not.toEqual(['a']);
});

test.each([
  '',
  'hello',
  '[1, 2]',
  '{"entities": 4}',
  scene([]),
  scene([{ id: 'x', parent: 'x' }]),
  scene([{ id: 'x' }], 99),
])('pasting %j changes nothing', async (text) =>
  openScene([{ id: 'a' }]).refused('edit.paste', { text }, /no entities to paste/),
);

test('a prefab cannot be pasted into itself', async () => {
  const { refused } = TestEditor.with({ 'coin.prefab': COIN }, 'coin.prefab');
  await refused(
    'edit.paste',
    { text: scene([{ id: 'c', prefab: { source: 'coin.prefab' } }]) },
    /coin\.prefab/,
  );
});

test('a chain 10,000 deep is duplicated and pasted whole', async () => {
  const chain = Array.from({ length: 10_000 }, (_, i) => ({
    id: `n${i}`,
    name: 'link',
    parent: i ? `n${i - 1}` : undefined,
  }));
  const { send, world } = openScene(chain);
  await send('edit.duplicate', { entities: chain.map(({ id }) => id) });
  await send('edit.paste', { text: await send('edit.copy', { entities: ['n0'] }) });
  expect([world.size, world.childrenOf(undefined).size]).toEqual([30_000, 3]);
}, 60_000);
