import fc from 'fast-check';
import { expect, it } from 'vitest';
import { areaCells, areaOf } from '../../core/grid';
import {
  liftPiece,
  movePiece,
  readerOf,
  reorientPiece,
  stampsOf,
  withStamp,
  withStampsRenamed,
} from '../../core/tiles';
import { openScene } from '../edit/support';

const GRIDS = [
  [{}, undefined, [0.5, 0.25]],
  [{}, undefined],
  [{ projection: 'isometric', tile_size: [1, 0.5] }, undefined],
  [{ tile_size: [1, 0.5] }, { axis: 'y', index: 'odd', side: 0 }],
  [{}, { axis: 'x', index: 'even', side: 0.5 }],
  [{}, { axis: 'y', index: 'odd', side: 0.5 }],
];
const tiles = fc.array(fc.constantFrom(null, 0, 1, 2), { minLength: 16, maxLength: 16 });
const cell = fc.tuple(fc.nat(3), fc.nat(3));
const scenes = fc.record({
  grid: fc.constantFrom(...GRIDS),
  back: tiles,
  front: tiles,
  cells: fc.array(cell, { minLength: 1 }),
  chest: cell,
});

function open({ grid: [fields, stagger, skew], back, front, cells }) {
  const layer = (id, list) => ({
    id,
    components: {
      'sindri.tilemap': {
        texture: 't.png',
        columns: 4,
        rows: 4,
        palette: ['a', 'b', 'c'],
        tiles: list,
        ...fields,
      },
      ...((stagger || skew) && { 'kiln.tilemap': { stagger, skew } }),
    },
  });
  const { world, send } = openScene([
    layer('back', back),
    layer('front', front),
    { id: 'chest', editor: { order: 7 } },
  ]);
  /** The model: what lies at each point of the world. */
  const picture = () =>
    ['back', 'front'].flatMap((id) => {
      const map = readerOf(world, id);
      return [...areaCells(map.area)]
        .filter((at) => map.get(at))
        .map((at) => `${id} ${map.centreOf(at).map((n) => Math.round(n * 1e3))} ${map.valueAt(...at)}`);
    });
  const chest = () =>
    world.worldTransform(world.require('chest')).position.map((n) => Math.round(n * 1e3) + 0);
  const state = () => [picture().sort(), chest(), world.get(world.require('chest')).editor];
  return {
    world,
    send,
    state,
    lift: () => liftPiece(world, { map: 'back', area: areaOf(cells), allLayers: true }),
  };
}

async function withChest(scene) {
  const opened = open(scene);
  const position = readerOf(opened.world, 'back').centreOf(scene.chest);
  await opened.send('edit.setTransforms', {
    transforms: [{ entity: 'chest', transform: { position, rotation: [0, 0, 0, 1], scale: [1, 1, 1] } }],
  });
  return opened;
}

it('cut then paste is the identity, on every grid', async () => {
  const property = fc.asyncProperty(scenes, async (scene) => {
    const { world, send, state, lift } = await withChest(scene);
    const before = state();
    const floating = lift();
    const text = await send('tiles.copy', { piece: floating.piece, cut: true });
    await send('tiles.remove', { label: 'Cut', ...floating });
    for (const id of ['back', 'front'])
      for (const at of scene.cells) expect(readerOf(world, id).get(at)).toBeNull();
    expect(world.find('chest') === undefined).toBe(scene.cells.some((at) => `${at}` === `${scene.chest}`));
    await send('tiles.paste', { entity: 'back', text });
    expect(state()).toEqual(before);
  });
  await fc.assert(property, { seed: 14, numRuns: 20 });
});

it('a piece that is flipped twice and carried there and back leaves everything as it was', async () => {
  const far = fc.tuple(fc.integer({ min: -5, max: 5 }), fc.integer({ min: -5, max: 5 }));
  const property = fc.asyncProperty(
    scenes,
    far,
    fc.constantFrom('flipX', 'flipY'),
    async (scene, by, how) => {
      const { world, send, state, lift } = await withChest(scene);
      const before = state();
      let floating = lift();
      const put = async (piece) =>
        (floating = await send('tiles.put', { label: 'Move', ...floating, piece }));
      // The same cell of the piece wherever it lies, which its first in reading order is not on staggered columns.
      const anchor = () => {
        const map = readerOf(world, 'back');
        const centres = Array.from(areaCells(floating.piece.area), ([column, row]) =>
          map.centreOf([column - map.grid.left, row - map.grid.top]),
        );
        return centres.sort((a, b) => a[0] - b[0] || a[1] - b[1])[0];
      };
      const home = anchor();
      await put(movePiece(world, floating.piece, home, [home[0] + by[0], home[1] + by[1], 0]));
      for (let flip = 0; flip < 2; flip++) await put(reorientPiece(world, floating.piece, how));
      await put(movePiece(world, floating.piece, anchor(), home));
      expect(state()).toEqual(before);
    },
  );
  await fc.assert(property, { seed: 14, numRuns: 20 });
});

it('refuses a clipboard that is damaged or of other art, and changes nothing', async () => {
  const { send, state, lift } = open({
    grid: GRIDS[0],
    back: new Array(16).fill(0),
    front: new Array(16).fill(1),
    cells: [[0, 0]],
  });
  const [before, text] = [state(), await send('tiles.copy', { piece: lift().piece, cut: false })];
  await expect(send('tiles.paste', { entity: 'back', text: text.slice(0, -9) })).rejects.toThrow(
    'holds no tiles',
  );
  await expect(
    send('tiles.paste', { entity: 'back', text: text.replaceAll('t.png', 'u.png') }),
  ).rejects.toThrow(/tiles of u\.png/);
  expect(state()).toEqual(before);
});

it('keeps a saved stamp with its holes, flips and phase', () => {
  const stamp = {
    columns: 2,
    rows: 2,
    shifted: true,
    tiles: [null, { frame: 'a b', flips: 5 }, { frame: 'c', flips: 0 }, null],
  };
  expect(stampsOf(withStamp({}, 'house', stamp))).toEqual(new Map([['house', stamp]]));
  const renamed = withStampsRenamed(withStamp({}, 'house', stamp), (frame) => ({ c: 'd' })[frame]);
  expect(stampsOf(renamed).get('house')).toEqual({
    ...stamp,
    tiles: stamp.tiles.with(2, { frame: 'd', flips: 0 }),
  });
  expect(withStamp(withStamp({}, 'house', stamp), 'house').editor).toBeUndefined();
});
