import { expect, test } from 'vitest';
import { voxelWorld } from '../../core/components';
import type { JsonObject } from '../../core/json/value';
import {
  BUILTIN_TILE_SET,
  faceOn,
  facesAt,
  hidesFace,
  readTileSet,
  SIDES,
  Voxels,
  type Block,
} from '../../core/voxel';

const voxelsOf = (payload: JsonObject): Voxels =>
  new Voxels(voxelWorld.read(payload), (name) => BUILTIN_TILE_SET.has(name));

function survey(generator: JsonObject): Block[] {
  const voxels = voxelsOf({ generator });
  return Array.from({ length: 10_000 }, (_, at) => {
    const column = voxels.column((at % 100) * 5 - 250, Math.floor(at / 100) * 5 - 250);
    return column.blockAt(column.top);
  });
}

test('layered terrain stacks its three blocks within its heights', () => {
  const voxels = voxelsOf({
    generator: { kind: 'layered_terrain', base_height: 10, height_variation: 4, subsurface_depth: 2 },
  });
  const heights = new Set<number>();
  for (let x = -300; x < 300; x++) {
    const column = voxels.column(x, x * 3);
    heights.add(column.top);
    expect([1, 0, -1, -2, -3].map((above) => column.blockAt(column.top + above))).toEqual([0, 1, 2, 2, 3]);
  }
  expect([...heights].sort()).toEqual([10, 11, 12, 13, 14]);
});

test('natural terrain has seas, beaches, trees and snow, and follows its seed alone', () => {
  const tops = survey({ kind: 'natural_terrain', seed: 5 });
  expect([...new Set(tops)]).toEqual(expect.arrayContaining([1, 'water', 'sand', 'leaves', 'snow']));
  expect(survey({ kind: 'natural_terrain', seed: 5 })).toEqual(tops);
  expect(survey({ kind: 'natural_terrain', seed: 6 })).not.toEqual(tops);
});

test('each biome covers the land whose climate is nearest its own', () => {
  const biomes = [
    { temperature: 0.3, surface_voxel: 'cold' },
    { temperature: 0.7, surface_voxel: 'hot' },
  ];
  const tops = new Set(survey({ kind: 'natural_terrain', biomes }));
  expect([tops.has('cold'), tops.has('hot'), tops.has('leaves')]).toEqual([true, true, false]);
});

test('a later edit wins, and changed edits are named', () => {
  const voxels = voxelsOf({
    edits: [
      { at: [1, 50, 2], block: 'a' },
      { at: [1, 50, 2], block: 'b' },
      { at: [1, 0, 2], block: '' },
    ],
  });
  const column = voxels.column(1, 2);
  expect([column.top, column.blockAt(50), column.blockAt(0)]).toEqual([50, 'b', '']);
  expect(voxels.setEdits([{ at: [1, 50, 2], block: 'b' }])).toEqual([[1, 0, 2]]);
});

const face = (sprite: string): object => ({ sprite, size: [1, 1] });
const tileSetOf = (tiles: object): ReturnType<typeof readTileSet> =>
  readTileSet(JSON.stringify({ format_version: 1, tiles }));

test('a tile borrows opposite faces, varies by weight and changes under cover', () => {
  const variants = [{ faces: { top: face('rare') }, weight: 1 }];
  const tile = tileSetOf({
    a: {
      faces: { top: face('common'), south: face('side') },
      covered: { south: face('dark') },
      weight: 3,
      variants,
    },
  }).get('a')!;
  const spriteOn = (side: (typeof SIDES)[number], x = 0, covered = false): string | undefined =>
    faceOn(facesAt(tile, 0, [x, 0, 0], covered), SIDES.indexOf(side))?.sprite;
  expect([spriteOn('north'), spriteOn('south', 0, true), spriteOn('east')]).toEqual([
    'side',
    'dark',
    undefined,
  ]);
  const rare = Array.from({ length: 2000 }, (_, x) => spriteOn('top', x)).filter(
    (sprite) => sprite === 'rare',
  );
  expect(rare.length / 2000).toBeCloseTo(0.25, 1);
});

test('only a neighbour that occludes and covers a face hides it', () => {
  const faces = { top: face('a') };
  const [full, slab, glass] = tileSetOf({
    full: { faces },
    slab: { faces, height: 0.5 },
    glass: { faces, occludes: false },
  }).values();
  const [top, east] = [SIDES.indexOf('top'), SIDES.indexOf('east')];
  expect([hidesFace(slab, east, full), hidesFace(full, top, slab), hidesFace(glass, east, glass)]).toEqual([
    true,
    true,
    true,
  ]);
  expect([hidesFace(full, east, slab), hidesFace(slab, top, full), hidesFace(full, east, glass)]).toEqual([
    false,
    false,
    false,
  ]);
});

test('a broken tile set names the place', () => {
  expect(() => tileSetOf({})).toThrow(/no tiles/);
  expect(() => tileSetOf({ a: { faces: {} } })).toThrow(/tiles\.a\.faces: A tile needs/);
});
