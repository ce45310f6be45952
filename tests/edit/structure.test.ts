import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { sortedChildren } from '../../core/edit';
import { pose } from '../support/worlds';
import { TestEditor } from '../support/editor';
import { openScene, prefab } from './support';

const COIN = { 'coin.prefab': prefab([{ id: 'coin' }, { id: 'sparkle', parent: 'coin' }]) };

describe('adding and deleting', () => {
  test('a new id is the name plus a random part', async () => {
    const { edit, entity } = openScene([]);
    const ids = [
      await edit('edit.add', { name: 'Big a/b Été' }),
      await edit('edit.add', { name: 'Big a/b Été' }),
    ];
    expect(ids[0]).toMatch(/^big-a-b-été-\w{6}$/);
    expect(ids[0]).not.toBe(ids[1]);
    expect(entity(ids[0]).name).toBe('Big a/b Été');
  });

  test('D7: a sprite takes its size from its pixels, also under a scaled parent', async () => {
    const { edit, payload, poseOf } = openScene([{ id: 'p', transform_3d: pose(1, 1, { scale: [2, 2] }) }], {
      '100% 地図/coin #2.png': '',
    });
    await edit('edit.setSceneSetting', { path: ['pixelsPerUnit'], value: 32 });
    const id = await edit('edit.addSprite', {
      path: '100% 地図/coin #2.png',
      frame: 'spin',
      pixels: [16, 64],
      position: [3, 4],
      parent: 'p',
    });
    expect(payload(id, 'sindri.sprite')).toBe('{"texture":"100% 地図/coin #2.png#spin"}');
    expect(poseOf(id)).toEqual(pose(3, 4, { scale: [0.5, 2] }));
  });

  test('deleting takes descendants, whether or not they are named', async () => {
    const { edit, world } = openScene([
      { id: 'a' },
      { id: 'b', parent: 'a' },
      { id: 'c', parent: 'b' },
      { id: 'd' },
    ]);
    await edit('edit.delete', { entities: ['c', 'a'] });
    expect(world.entities().map(({ id }) => id)).toEqual(['d']);
  });

  test('a prefab keeps exactly one root', async () => {
    const { edit, refused, childrenOf } = TestEditor.with(COIN, 'coin.prefab');
    const added = await edit('edit.add', {});
    expect(childrenOf('coin').map(({ id }) => id)).toContain(added);
    for (const name of ['edit.delete', 'edit.duplicate', 'edit.group', 'edit.ungroup'] as const)
      await refused(name, { entities: ['coin'] }, /one root/);
    await refused('edit.reparent', { entities: ['sparkle'] }, /one root/);
  });

  test('flags and names leave no trace once cleared', async () => {
    const { edit, text, entity } = openScene([{ id: 'a' }]);
    const before = text();
    for (const flag of ['hidden', 'locked', 'disabled'] as const)
      await edit('edit.setFlag', { entities: ['a'], flag, value: true });
    await edit('edit.rename', { entities: ['a'], name: 'A' });
    expect(entity('a')).toMatchObject({ name: 'A', disabled: true, editor: { hidden: true, locked: true } });
    for (const flag of ['hidden', 'locked', 'disabled'] as const)
      await edit('edit.setFlag', { entities: ['a'], flag, value: false });
    await edit('edit.rename', { entities: ['a'] });
    expect(text()).toBe(before);
  });
});

describe('transforms', () => {
  test('a gesture of many moves is one step, and world poses are stored as local ones', async () => {
    const { send, document, entity } = openScene([
      { id: 'p', transform_3d: pose(10, 0) },
      { id: 'a', parent: 'p' },
    ]);
    await send('gesture.begin', {});
    for (let x = 1; x <= 5; x++)
      await send('edit.setTransforms', {
        space: 'world',
        transforms: [{ entity: 'a', transform: pose(x, 2) }],
      });
    await send('gesture.end', {});
    expect(document.history.entries).toHaveLength(1);
    expect(entity('a').transform?.position).toEqual([-5, 2, 0]);
  });

  test('a Z lock survives a move, and refuses the whole of one that leaves the plane', async () => {
    const { edit, refused } = openScene([{ id: 'free' }, { id: 'a', transform_3d: { z_locked: true } }]);
    await edit('edit.setTransforms', { transforms: [{ entity: 'a', transform: pose(1, 1) }] });
    const transforms = ['free', 'a'].map((entity) => ({ entity, transform: pose(0, 0, { z: 1 }) }));
    await refused('edit.setTransforms', { transforms }, /locked/);
  });
});

describe('reparenting', () => {
  test('T1: away and back 100 times writes the same bytes', async () => {
    const { send, text } = openScene([
      { id: 'p', transform_3d: pose(3.3, -7.1, { degrees: 33, scale: [1.7, -0.3] }) },
      { id: 'a', transform_3d: pose(0.1, 0, { degrees: 12 }) },
    ]);
    const before = text();
    for (let i = 0; i < 100; i++) {
      await send('edit.reparent', { entities: ['a'], parent: 'p' });
      await send('edit.reparent', { entities: ['a'] });
    }
    expect(text()).toBe(before);
  });

  test('T2: the world pose holds under flipped, unevenly scaled and turned parents', async () => {
    const tenths = fc.integer({ min: -300, max: 300 }).map((n) => n / 10);
    const scale = tenths.filter((n) => n !== 0);
    const poses = fc
      .tuple(tenths, tenths, tenths, scale, scale)
      .map(([x, y, turn, sx, sy]) => pose(x, y, { degrees: turn * 6, scale: [sx, sy] }));
    const property = fc.asyncProperty(poses, poses, async (parent, child) => {
      const { edit, poseOf } = openScene([
        { id: 'p', transform_3d: parent },
        { id: 'a', transform_3d: child },
      ]);
      await edit('edit.reparent', { entities: ['a'], parent: 'p' });
      const { position, rotation, scale } = poseOf('a');
      [...position, ...scale].forEach((n, i) =>
        expect(n).toBeCloseTo([...child.position, ...child.scale][i], 3),
      );
      expect(Math.abs(rotation.reduce((dot, n, i) => dot + n * child.rotation[i], 0))).toBeCloseTo(1, 5);
    });
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test('T2: moves that cannot keep the pose, or the tree, are refused with the reason', async () => {
    const { refused } = openScene(
      [
        { id: 'flat', transform_3d: pose(0, 0, { scale: [0, 1] }) },
        { id: 'raised', transform_3d: pose(0, 0, { z: 2 }) },
        { id: 'a', transform_3d: { position: [1, 1, 0], z_locked: true } },
        { id: 'b', parent: 'a' },
        { id: 'c', prefab: { source: 'coin.prefab' } },
      ],
      COIN,
    );
    await refused('edit.reparent', { entities: ['a'], parent: 'flat' }, /scaled to zero/);
    await refused('edit.reparent', { entities: ['a'], parent: 'raised' }, /locked to its Z/);
    await refused('edit.reparent', { entities: ['raised', 'a'], parent: 'b' }, /inside itself/);
    await refused('edit.reparent', { entities: ['c/sparkle'] }, /part of a prefab/);
  });

  test('screen UI keeps its local transform', async () => {
    const { edit, entity } = openScene([
      { id: 'p', transform_3d: pose(5, 5) },
      { id: 'label', transform_3d: pose(0.5, 0), components: { 'sindri.ui.button': {} } },
    ]);
    await edit('edit.reparent', { entities: ['label'], parent: 'p' });
    expect(entity('label').transform).toEqual(pose(0.5, 0));
  });

  test('a reorder numbers every sibling from 0, and one that moves nothing is no edit', async () => {
    const { edit, send, world, document } = openScene(['a', 'b', 'c', 'd'].map((id) => ({ id })));
    await send('edit.reparent', { entities: ['a'], order: { side: 'before', sibling: 'b' } });
    expect(document.dirty).toBe(false);
    await edit('edit.reparent', { entities: ['d', 'a'], order: { side: 'after', sibling: 'b' } });
    expect(sortedChildren(world, undefined).map(({ id, editor }) => `${id}${editor.order}`)).toEqual([
      'b0',
      'd1',
      'a2',
      'c3',
    ]);
  });

  test('group and ungroup move nothing', async () => {
    const { edit, text, poseOf, entity, childrenOf } = openScene([
      { id: 'a', transform_3d: pose(1.1, 2) },
      { id: 'b', transform_3d: pose(5, 4, { degrees: 30 }) },
    ]);
    const [before, place] = [text(), poseOf('b').position];
    const group = await edit('edit.group', { entities: ['a', 'b'] });
    expect(childrenOf(group)).toHaveLength(2);
    expect(entity(group).transform?.position).toEqual([3, 3, 0]);
    expect(poseOf('b').position).toEqual(place);
    expect(await edit('edit.ungroup', { entities: [group] })).toEqual(['a', 'b']);
    expect(text()).toBe(before);
  });
});
