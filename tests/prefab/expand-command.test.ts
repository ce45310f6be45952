import { expect, test } from 'vitest';
import { kiln } from '../support/cli';
import { temporaryFolder } from '../support/folders';
import { chest, coin, instance, scene, type Saved } from './files';

const turned = { transform_3d: { position: [10, 0, 0], rotation: [0, 0, 1, 0], scale: [2, 2, 2] } };
const level = scene(instance('c', 'chest.prefab', {}, turned));

test('kiln expand prints plain entities, and --world adds where each ends up', () => {
  const cwd = temporaryFolder({ 'levels/a.scene': level, 'chest.prefab': chest(), 'coin.prefab': coin() });
  const plain = kiln(['expand', 'levels/a.scene'], { cwd });
  const entities: Saved[] = JSON.parse(plain.stdout).entities;
  expect([plain.status, plain.stderr, plain.stdout]).toEqual([
    0,
    '',
    expect.not.stringMatching(/prefab|world/),
  ]);
  expect(entities.map(({ id }) => id)).toEqual(['c', 'c/lid', 'c/loot', 'c/loot/sparkle']);

  const placed: Saved[] = JSON.parse(kiln(['expand', '--world', 'levels/a.scene'], { cwd }).stdout).entities;
  expect(placed[1].world_transform).toEqual(turned.transform_3d);
  expect(placed[3]).toEqual({
    ...entities[3],
    world_transform: { ...turned.transform_3d, position: [10, -2, 0] },
  });
});

test('kiln expand fails on a missing prefab at any depth, with the line of the instance', () => {
  const cwd = temporaryFolder({ 'a.scene': level, 'chest.prefab': chest() });
  expect(kiln(['expand', 'a.scene'], { cwd })).toMatchObject({
    status: 1,
    stdout: '',
    stderr: 'a.scene:6:13: The prefab "coin.prefab" is missing. It is placed in "chest.prefab".\n',
  });
});
