import { expect, test } from 'vitest';
import { AssetTree } from '../../renderer/features/assets/tree';

const tree = new AssetTree(
  ['level.scene', 'art/tile10.png', 'art/tile2.png', 'art/ui/heart.png', 'tiles/__proto__'],
  ['empty/inner'],
);

test('folders come first, numbers sort naturally, and a closed folder hides its files', () => {
  const rows = tree.rows((folder) => folder === 'art');
  expect(rows.map(({ path, depth }) => `${depth} ${path}`)).toEqual([
    '0 art',
    '1 art/ui',
    '1 art/tile2.png',
    '1 art/tile10.png',
    '0 empty',
    '0 tiles',
    '0 level.scene',
  ]);
});

test('a search lists files that match by name before those that match by folder', () => {
  expect(tree.search('TILE').map(({ path }) => path)).toEqual([
    'art/tile2.png',
    'art/tile10.png',
    'tiles/__proto__',
  ]);
  expect(tree.search('ui png').map(({ path }) => path)).toEqual(['art/ui/heart.png']);
});
