import { expect, test } from 'vitest';
import { World } from '../../core/world';
import { entityFilter } from '../../renderer/features/hierarchy/search';
import { TreeRows } from '../../renderer/features/hierarchy/tree-rows';
import { search } from '../../renderer/kit/search';

const find = (texts: string[], query: string): readonly string[] =>
  search(texts, query, (path) => [path.split('/').at(-1), path], { loosely: true });

test('a match in the name beats one in the folder, and scattered letters are a last resort', () => {
  const paths = [
    'art/cloud_in.png',
    'coins/gold.png',
    'art/big_coin.png',
    'prefabs/coin.prefab',
    'level.scene',
  ];
  expect(find(paths, 'coin')).toEqual(['prefabs/coin.prefab', 'art/big_coin.png', 'coins/gold.png']);
  expect(find(paths, 'lvl')).toEqual(['level.scene']);
});

test('every word must match, in any order', () => {
  expect(find(['art/coin.png', 'prefabs/coin.prefab'], 'COIN art')).toEqual(['art/coin.png']);
});

test('D7: a decomposed accent matches a composed one', () => {
  expect(find(['e\u0301te\u0301/100% 地図.scene', 'other.scene'], 'été 地図')).toHaveLength(1);
});

test('an empty query keeps the order', () => {
  expect(find(['b', 'a'], ' ')).toEqual(['b', 'a']);
});

test('an exact name beats a fragment of an id, and still leads after a rename', () => {
  const world = new World();
  for (const [id, name] of [
    ['a/door-frame', 'Frame'],
    ['b', 'Trap door'],
    ['c', 'Doorbell'],
    ['door', 'Gate'],
    ['z', 'Door'],
    ['y', 'Odd roof'],
  ])
    world.spawn({ id, name });
  const tree = new TreeRows(world, new Map(), entityFilter('door'));
  const ids = () => tree.rows.map((handle) => tree.idOf(handle));
  expect(ids()).toEqual(['z', 'door', 'c', 'b', 'a/door-frame']);

  const tracker = world.track();
  world.update(world.require('b'), { name: 'door' });
  tree.apply(tracker.take());
  expect(ids()).toEqual(['b', 'z', 'door', 'c', 'a/door-frame']);
});
