import { expect, test } from 'vitest';
import { fuzzyFilter } from '../../renderer/shell/workbench/palette/fuzzy';

const find = (texts: string[], query: string): readonly string[] => fuzzyFilter(texts, query, (text) => text);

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
