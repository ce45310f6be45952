import { describe, expect, it } from 'vitest';
import { at, body, box, define, play, script } from './support';

const SLOPE = {
  shape: 'polygon',
  points: [
    [0, 1],
    [1, 0],
    [1, 1],
  ],
};
const TILES = {
  '#': { collision: [{ shape: 'full' }], tags: ['stone'], data: { grip: 2 } },
  '/': { collision: [SLOPE] },
  '=': { collision: [{ shape: 'box', rect: [0, 0, 1, 0.3] }] },
  '-': { collision: [{ shape: 'box', rect: [0, 0, 1, 0.2], one_way: true }] },
  '~': {},
};
const palette = Object.keys(TILES);
const FILES = {
  'tiles.png': '',
  'tiles.sheet': JSON.stringify({
    format_version: 1,
    grid: { columns: 5, rows: 1, names: palette },
    editor: { tiles: TILES },
  }),
  'run.ts': define('update({ self, properties }) { self.velocity = [properties.speed, self.velocity[1]]; }'),
};

function map(rows, more = {}) {
  const tiles = [...rows.join('')].map((symbol) => (symbol === '.' ? null : palette.indexOf(symbol)));
  const tilemap = { texture: 'tiles.png', palette, columns: rows[0].length, rows: rows.length, tiles };
  return { id: 'map', components: { 'sindri.tilemap': tilemap, ...more } };
}

const crate = (x, y, settings = {}, more = {}) => ({
  id: 'crate',
  ...at(x, y),
  components: {
    ...body('dynamic', { lock_rotation: true, gravity_scale: 4, ...settings }),
    ...box(0.35, 0.5, { friction: 0 }),
    ...more,
  },
});

async function restingHeight(ground, falling, steps = 120) {
  const { run, pose } = await play([ground, falling], FILES);
  run(steps);
  return pose('crate').position[1];
}

describe("a sheet's tile shapes", () => {
  it.each([3, 7, -3, -7])(
    'have no seams at speed %i, where boxes meet full cells and one-way ones',
    async (speed) => {
      const floor = '##==#=#--#-=##==#=##';
      const from = speed > 0 ? 0.6 : 19.4;
      const { run, pose } = await play(
        [map([floor]), crate(from, 0.5, {}, script('run.ts', { speed }))],
        FILES,
      );
      const steps = Math.round((18 / Math.abs(speed)) * 60);
      for (let step = 0; step < steps; step++) {
        run();
        expect(Math.abs(pose('crate').position[1] - 0.5)).toBeLessThan(0.04);
      }
      expect(pose('crate').position[0]).toBeCloseTo(from + (steps / 60) * speed, 1);
    },
  );

  it('carry a runner up a slope and onto the ground above', async () => {
    const { run, pose } = await play(
      [map(['..../#####', '.../######', '##########']), crate(1, -1.5, {}, script('run.ts', { speed: 4 }))],
      FILES,
    );
    run(130);
    expect(pose('crate').position[0]).toBeGreaterThan(7);
    expect(pose('crate').position[1]).toBeCloseTo(0.5, 1);
  });

  it('follow a flip', async () => {
    const upsideDown = map(['==='], { 'kiln.tilemap': { flips: [0, 0, 2] } });
    expect(await restingHeight(upsideDown, crate(1.5, 2))).toBeCloseTo(-0.2, 1);
  });

  it('are read by scripts, as are the values of a grid', async () => {
    const grid = { 'kiln.grid': { values: { wall: { solid: true } }, legend: { w: 'wall' }, rows: ['.w'] } };
    const reader = define(`start({ scene }) {
      scene.shared.seen = [scene.find("map").tiles.at([1.5, -0.5]), scene.find("grid").tiles.at([11.5, -0.5]), scene.find("map").tiles.get(9, 9)];
    }`);
    const { game } = await play(
      [map(['~#'], script('read.ts')), { id: 'grid', ...at(10, 0), components: grid }],
      { ...FILES, 'read.ts': reader },
    );
    expect(game.shared.seen).toEqual([
      { name: '#', column: 1, row: 0, solid: true, tags: ['stone'], data: { grip: 2 } },
      { name: 'wall', column: 1, row: 0, solid: true, tags: [], data: {} },
      undefined,
    ]);
  });
});

describe('one-way ground', () => {
  const oneWay = { 'sindri.physics2d.one_way': {} };
  const line = {
    'kiln.outline': {
      shape: 'path',
      points: [
        [0, 0],
        [3, 0],
      ],
    },
    'kiln.polygon_collider': {},
  };
  it.each([
    ['tiles', map(['---'])],
    ['a whole map', map(['###'], oneWay)],
    ['a collider', { id: 'ledge', ...at(1.5, -0.1), components: { ...box(1.5, 0.1), ...oneWay } }],
    ['a path', { id: 'ledge', components: { ...line, ...oneWay } }],
  ])('of %s lets a jump through, and holds the fall', async (_name, ground) => {
    expect(await restingHeight(ground, crate(1.5, -2, { linear_velocity: [0, 20] }))).toBeCloseTo(0.5, 1);
    expect(await restingHeight(ground, crate(1.5, 12))).toBeCloseTo(0.5, 1);
    expect(await restingHeight(ground, crate(1.5, -2, { linear_velocity: [0, 12] }))).toBeLessThan(-5);
  });
});

it('a tilemap collider makes every painted cell solid but the passable ones', async () => {
  const solid = (passable) => map(['~~~'], { 'sindri.physics2d.tilemap_collider': { passable } });
  expect(await restingHeight(solid([]), crate(1.5, 2))).toBeCloseTo(0.5, 1);
  expect(await restingHeight(solid(['~']), crate(1.5, 2))).toBeLessThan(-5);
});

it('the solid values of a grid collide', async () => {
  const values = { wall: { solid: true }, water: {} };
  const grid = {
    id: 'grid',
    components: { 'kiln.grid': { values, legend: { w: 'wall', a: 'water' }, rows: ['aaa', 'www'] } },
  };
  expect(await restingHeight(grid, crate(1.5, 2))).toBeCloseTo(-0.5, 1);
});

it('a concave polygon holds a body inside its hollow', async () => {
  const points = [
    [-2, 3],
    [-2, -1],
    [2, -1],
    [2, 3],
    [1, 3],
    [1, 0],
    [-1, 0],
    [-1, 3],
  ];
  const cup = { id: 'cup', components: { 'kiln.polygon_collider': { points } } };
  expect(await restingHeight(cup, crate(0, 5))).toBeCloseTo(0.5, 1);
  expect(await restingHeight(cup, crate(1.5, 5))).toBeCloseTo(3.5, 1);
});
