import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { slotMasks } from '../../core/sheet';
import { makeStamp, reorientStamp, TileReader } from '../../core/tiles';
import { openScene } from '../edit/support';
import { sizeOfChanges } from '../support/laws';

const SQUARES = { kind: 'orthogonal', columns: 1, rows: 1, cellSize: [1, 1] };
const [FLIP_X, FLIP_Y] = ['flipX', 'flipY'];
const flipStamp = (stamp, how) => reorientStamp(SQUARES, how, stamp);
const turnStamp = (stamp) => reorientStamp(SQUARES, 'turn', stamp);
const stampOf = (...rows: string[]) =>
  makeStamp(rows[0].length, rows.length, ([column, row]) =>
    rows[row][column] === '.' ? null : { frame: rows[row][column], flips: 0 },
  );
const stampInk = (...rows: string[]) => ({ kind: 'stamp', stamp: stampOf(...rows) });
const terrainOf = (kind) => ({ kind, sprites: slotMasks(kind).map(String) });

async function open(columns: number, rows: number, { transform_3d = undefined, payload = {} } = {}) {
  const map = {
    texture: 't.png',
    palette: [],
    columns,
    rows,
    tiles: new Array(columns * rows).fill(null),
    ...payload,
  };
  const entities = [
    { id: 'map', transform_3d, components: { 'sindri.tilemap': map } },
    { id: 'sign', parent: 'map', transform_3d: { position: [1, -1, 0] } },
  ];
  const { session, document, world, send } = openScene(entities);
  const reader = () => new TileReader(world, world.require('map'));
  const at = ([column, row]) => [column + 0.5, -row - 0.5, 0];
  return {
    session,
    document,
    world,
    reader,
    paint: (shape, cells, ink, more = {}) =>
      send('tiles.paint', {
        entity: 'map',
        label: 'Paint',
        shape,
        origin: at(cells[0]),
        points: cells.map(at),
        ink,
        terrains: [],
        ...more,
      }),
    picture(separator = '') {
      const { layout } = reader();
      const line = (row) =>
        Array.from({ length: layout.columns }, (_, column) => reader().get([column, row])?.frame ?? '.');
      return Array.from({ length: layout.rows }, (_, row) => line(row).join(separator));
    },
  };
}

describe('shapes', () => {
  it('paints a path without gaps, and a stamp as a seamless pattern', async () => {
    const { paint, picture } = await open(6, 3);
    await paint(
      'path',
      [
        [0, 0],
        [4, 0],
      ],
      stampInk('ab', 'c.'),
    );
    expect(picture()).toEqual(['ababab', 'c.c.c.', '......']);
  });

  it('fills up to other tiles, and erases', async () => {
    const { paint, picture } = await open(5, 3);
    await paint(
      'path',
      [
        [3, 0],
        [1, 2],
      ],
      stampInk('#'),
    );
    await paint('fill', [[0, 0]], stampInk('~'));
    await paint(
      'rectangle',
      [
        [0, 0],
        [-5, 1],
      ],
      { kind: 'erase' },
    );
    expect(picture()).toEqual(['.~~#.', '.~#..', '~#...']);
  });

  it('makes one undo step of a stroke, and leaves only the last rectangle of a drag', async () => {
    const { paint, picture, document } = await open(3, 3);
    document.beginGesture();
    for (const corner of [
      [9, 9],
      [-4, 2],
      [1, 1],
    ])
      await paint('rectangle', [[0, 0], corner], stampInk('a'), { replace: true });
    document.endGesture();
    expect(picture()).toEqual(['aa.', 'aa.', '...']);
    document.undo();
    expect([picture(), document.dirty]).toEqual([['...', '...', '...'], false]);
  });

  it('sends the mirror the stroke and not the map, at 1,000 × 1,000', async () => {
    const { paint, session } = await open(1000, 1000);
    session.attach();
    const sizes = [];
    session.events.on((name, changes) => name === 'document.changed' && sizes.push(sizeOfChanges(changes)));
    await paint(
      'path',
      [
        [500, 500],
        [509, 500],
      ],
      stampInk('a'),
    );
    session.active.undo();
    expect(sizes).toHaveLength(2);
    expect(Math.max(...sizes)).toBeLessThan(1000);
  });
});

it('fills a large map by stretches, which undo and redo exactly', async () => {
  const tiles = Array.from({ length: 200 * 200 }, (_, index) =>
    index % 200 === 150 ? 1 : index % 997 ? 0 : null,
  );
  const { paint, session, document, world } = await open(200, 200, {
    payload: { palette: ['a', 'b'], tiles },
  });
  const now = () => world.component(world.require('map'), 'sindri.tilemap').tiles;
  session.attach();
  const sizes = [];
  session.events.on((name, changes) => name === 'document.changed' && sizes.push(sizeOfChanges(changes)));
  await paint('fill', [[5, 5]], stampInk('c'));
  const filled = tiles.map((tile, index) => (tile === 0 && index % 200 < 150 ? 2 : tile));
  expect(`${now()}`).toBe(`${filled}`);
  document.undo();
  expect(`${now()}`).toBe(`${tiles}`);
  document.redo();
  expect(`${now()}`).toBe(`${filled}`);
  expect(Math.max(...sizes)).toBeLessThan(tiles.length / 8);
});

describe('growing', () => {
  it('grows on any side, while old tiles and children stay where they were', async () => {
    const { paint, picture, world } = await open(2, 2);
    await paint('path', [[0, 0]], stampInk('a'));
    await paint('path', [[-2, -1]], stampInk('b'));
    await paint('path', [[2, 2]], stampInk('c'));
    expect(picture()).toEqual(['b....', '..a..', '.....', '....c']);
    expect(world.get(world.require('map')).transform.position).toEqual([-2, 1, 0]);
    expect(world.worldTransform(world.require('sign')).position).toEqual([1, -1, 0]);
  });

  it('keeps tiles under the same points of a turned, scaled, isometric map', async () => {
    const transform_3d = { position: [3, 1, 0], rotation: [0, 0, 0.6, 0.8], scale: [2, 3, 1] };
    const { paint, reader } = await open(2, 2, {
      transform_3d,
      payload: { projection: 'isometric', tile_size: [1, 0.5] },
    });
    const spots = { a: [3, 0], b: [-9, -7], c: [12, -6], d: [0, 11] };
    for (const [frame, cell] of Object.entries(spots)) await paint('path', [cell], stampInk(frame));
    for (const [frame, [x, y]] of Object.entries(spots))
      expect(reader().get(reader().cellAt([x + 0.5, -y - 0.5, 0])).frame).toBe(frame);
  });

  it('refuses to grow past the limit, and changes nothing', async () => {
    const { paint, document } = await open(2, 2);
    await expect(paint('path', [[90_000, 90_000]], stampInk('a'))).rejects.toThrow(/limit of .* tiles/);
    expect(document.dirty).toBe(false);
  });
});

describe('terrain', () => {
  const ink = { kind: 'terrain', terrain: 0 };

  it('joins a 16-tile set by its sides, and mends the edge after an erasure', async () => {
    const { paint, picture } = await open(3, 2);
    const terrains = [terrainOf('edge16')];
    await paint(
      'rectangle',
      [
        [0, 0],
        [2, 1],
      ],
      ink,
      { terrains },
    );
    expect(picture(' ')).toEqual(['6 14 12', '3 11 9']);
    await paint('path', [[1, 0]], { kind: 'erase' }, { terrains });
    expect(picture(' ')).toEqual(['4 . 4', '3 10 9']);
  });

  it('tells inner corners apart in a 47-tile set', async () => {
    const { paint, reader } = await open(3, 3);
    const terrains = [terrainOf('blob47')];
    expect(terrains[0].sprites).toHaveLength(47);
    await paint('fill', [[0, 0]], ink, { terrains });
    expect(reader().get([1, 1]).frame).toBe('255');
    await paint('path', [[2, 0]], { kind: 'erase' }, { terrains });
    expect(reader().get([1, 1]).frame).toBe(String(255 - 16));
  });

  it('borrows the nearest tile where the set is unfinished', async () => {
    const { paint, picture } = await open(3, 1);
    const sprites = slotMasks('edge16').map((mask) => ({ 6: '<', 14: '=', 12: '>' })[mask] ?? '');
    await paint(
      'path',
      [
        [0, 0],
        [2, 0],
      ],
      ink,
      { terrains: [{ kind: 'edge16', sprites }] },
    );
    expect(picture()).toEqual(['<=>']);
  });
});

describe('stamps', () => {
  it('turns clockwise, and saves each turned tile as a palette entry with its flips', async () => {
    const { paint, picture, world } = await open(1, 2);
    await paint(
      'rectangle',
      [
        [0, 0],
        [0, 1],
      ],
      { kind: 'stamp', stamp: turnStamp(stampOf('ab')) },
    );
    expect(picture()).toEqual(['a', 'b']);
    expect(world.component(world.require('map'), 'kiln.tilemap')).toEqual({ flips: [5, 5] });
  });

  it('obeys the laws of the square: two turns are both flips, and four are none', () => {
    const property = fc.property(fc.nat(3), fc.nat(3), fc.nat(7), (columns, rows, flips) => {
      const stamp = makeStamp(columns + 1, rows + 1, (cell) => ({ frame: cell.join(), flips }));
      const half = turnStamp(turnStamp(stamp));
      expect(half).toEqual(flipStamp(flipStamp(stamp, FLIP_X), FLIP_Y));
      expect(turnStamp(turnStamp(half))).toEqual(stamp);
      expect(turnStamp(flipStamp(stamp, FLIP_X))).toEqual(flipStamp(turnStamp(stamp), FLIP_Y));
    });
    fc.assert(property, { seed: 8 });
  });
});
