import { expect, test } from '@playwright/test';
import type { Handle } from '../core/world';
import type { View } from '../renderer/drawing';
import { Easel, type Rgb, type Shot } from './drawing/easel';
import {
  BLACK,
  BLUE,
  entity,
  FILES,
  GREEN,
  is,
  isDrawn,
  pixelOf,
  PLACEHOLDER,
  png,
  RED,
  tilemap,
  VIEW,
  WHITE,
  YELLOW,
} from './drawing/scenes';
import { CHROMIUM } from './support/chromium';

test.skip(CHROMIUM === undefined, 'Chromium is not installed; KILN_CHROMIUM can name it.');

let easel: Easel;
test.beforeAll(async () => void (easel = await Easel.open()));
test.afterAll(() => easel.close());
test.afterEach(() => expect(easel.errors.splice(0)).toEqual([]));

const colorsAt = (shot: Shot, ...points: [number, number][]): Rgb[] =>
  points.map(([x, y]) => shot.at(...pixelOf(x, y)));
const sprite = (frame: string, rest: object = {}): Record<string, object> => ({
  sprite: { texture: `four.png#${frame}`, ...rest },
});
const cube = (frame: string, rest: object = {}): Record<string, object> => ({
  mesh: { primitive: 'cube', texture: `four.png#${frame}`, ...rest },
});
const brightest = ([red, green, blue]: Rgb): string =>
  red > green && red > blue ? 'red' : green > blue ? 'green' : blue > 0 ? 'blue' : 'none';
const CAMERA = entity(
  'camera',
  { camera: { projection: 'perspective', vertical_fov_degrees: 90, near: 0.1, far: 50 } },
  { at: [0, 0, 5] },
);
const THROUGH_CAMERA: View = { camera: undefined, width: 200, height: 200 };

async function draw(entities: readonly object[], view: View = VIEW): Promise<Shot> {
  await easel.show(entities, FILES);
  return easel.draw(view);
}

test('WebGL draws a sprite with square pixels, its sheet anchor, pivot, flip and colours', async () => {
  await easel.show(
    [
      entity('whole', { sprite: { texture: 'four.png' } }, { at: [-3, 3, 0], scale: [2, 2, 1] }),
      entity(
        'flipped',
        { sprite: { texture: 'four.png' }, 'kiln.sprite': { flip_x: true, pivot: [0, 0] } },
        { at: [4, 4, 0], scale: [2, 2, 1] },
      ),
      entity('standing', { sprite: { texture: 'coin #2.png#only' } }),
      entity(
        'tinted',
        {
          sprite: {
            texture: 'white.png',
            tint: [1, 0, 1, 1],
            color_transform: { multiply: [0, 1, 1, 1], offset: [0, 1, 0, 0] },
          },
        },
        { at: [0, -3, 0] },
      ),
    ],
    {
      ...FILES,
      'coin #2.png': png([[WHITE]]),
      'coin #2.sheet.json': { format_version: 1, anchor: 'bottom', sprites: { only: [0, 0, 1, 1] } },
    },
  );
  const shot = await easel.draw(VIEW);
  expect(await easel.run(({ renderer, scene }) => [renderer.name, scene.problems])).toEqual(['webgl', []]);
  expect(colorsAt(shot, [-3.05, 3.05], [-2.95, 3.05], [-3.05, 2.95], [-2.95, 2.95])).toEqual([
    RED,
    GREEN,
    BLUE,
    YELLOW,
  ]);
  expect(colorsAt(shot, [3.5, 3.5], [2.5, 3.5], [0, -3])).toEqual([RED, GREEN, [0, 255, 255]]);
  expect(shot.find(is(WHITE))).toEqual({ count: 400, left: 90, top: 80, right: 110, bottom: 100 });
});

test('a layer outranks depth, and disabled or hidden branches are left out', async () => {
  const entities = [
    entity('a-near', sprite('red'), { at: [0, 0, 5] }),
    entity('b-far', sprite('green'), { at: [0, 0, -5], scale: [2, 2, 1] }),
    entity('c-layered', sprite('blue', { layer: 1 }), { at: [0, 0, -9], scale: [0.4, 0.4, 1] }),
    entity('off', {}, { disabled: true }),
    entity('off-child', sprite('red'), { at: [3, 0, 0], parent: 'off' }),
    entity('hidden', {}, { editor: { hidden: true } }),
    entity('hidden-child', sprite('red'), { at: [-3, 0, 0], parent: 'hidden' }),
  ];
  expect(colorsAt(await draw(entities), [0, 0], [0.4, 0], [0.8, 0], [3, 0], [-3, 0])).toEqual([
    BLUE,
    RED,
    GREEN,
    BLACK,
    RED,
  ]);
  await easel.show(entities, FILES, { mode: 'edit' });
  expect(colorsAt(await easel.draw(VIEW), [-3, 0])).toEqual([BLACK]);
});

const VOXEL = {
  blocks: 'blocks.tileset',
  render_radius: 0,
  vertical_radius: 0,
  generator: { kind: 'layered_terrain', base_height: -99 },
};
/** Each fills the unit square whose centre is given, in its own space. */
const DRAWABLES: Record<string, [components: Record<string, object>, x: number, y: number]> = {
  sprite: [sprite('red'), 0, 0],
  shape: [{ shape: { fill: [1, 0, 0, 1] } }, 0, 0],
  mesh: [cube('red'), 0, 0],
  tilemap: [{ tilemap: tilemap(2, [null, 0]) }, 1.5, -0.5],
  'solid tile volume': [
    {
      tile_grid: { columns: 1, rows: 1, space: 'solid' },
      tile_volume: { tileset: 'blocks.tileset', cells: [{ position: [0, 0, 0], tile: 'red' }] },
    },
    0.5,
    0.5,
  ],
  'projected tile volume': [
    {
      tile_grid: { columns: 1, rows: 1 },
      tile_volume: { tileset: 'blocks.tileset', cells: [{ position: [0, 0, 0], tile: 'red' }] },
    },
    0.5,
    -0.5,
  ],
  'voxel world': [{ voxel_world: { ...VOXEL, edits: [{ at: [1, 0, 0], block: 'red' }] } }, 1.5, 0.5],
};
/** Moved to (1, −4), turned a quarter to the left, and scaled by 2 and 1.5. */
const PARENT = entity(
  'parent',
  {},
  { at: [1, -4, 0], rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2], scale: [2, 1.5, 1] },
);
const underParent = (x: number, y: number): readonly [number, number] => pixelOf(1 - 1.5 * y, -4 + 2 * x);

for (const [name, [components, x, y]] of Object.entries(DRAWABLES)) {
  test(`a ${name} follows a moved, turned and scaled parent, and is picked there`, async () => {
    const shot = await draw([PARENT, entity('child', components, { at: [1, 1, 0], parent: 'parent' })]);
    const [cx, cy] = underParent(1 + x, 1 + y);
    expect(shot.find(isDrawn)).toEqual({
      count: 1200,
      left: cx - 15,
      top: cy - 20,
      right: cx + 15,
      bottom: cy + 20,
    });
    expect(brightest(shot.at(cx, cy))).toBe('red');
    const picked = await easel.run(
      ({ scene }, [px, py]) => [px + 14, px + 16].map((at) => scene.pick([at, py]).length),
      [cx, cy],
    );
    expect(picked).toEqual([1, 0]);
  });
}

test('text, a light, a camera, a grid placement and a burst follow such a parent too', async () => {
  const child = (components: Record<string, object>): object =>
    entity('child', components, { at: [2, 1, 0], parent: 'parent' });
  const [cx, cy] = underParent(2, 1);
  const centreOf = (shot: Shot, test = isDrawn): number[] => {
    const { left, top, right, bottom } = shot.find(test);
    return [(left + right) / 2, (top + bottom) / 2];
  };
  const near = (slack: number): unknown[] =>
    [cx, cy].map((value) => expect.closeTo(value, -Math.log10(2 * slack)));

  const text = await draw([PARENT, child({ text: { text: 'HHHH' } })]);
  const { left, top, right, bottom } = text.find(isDrawn);
  expect(centreOf(text)).toEqual(near(3));
  expect(bottom - top).toBeGreaterThan(3 * (right - left));

  const wall = entity('wall', { sprite: { texture: 'white.png' } }, { scale: [20, 20, 1] });
  expect(
    centreOf(await draw([PARENT, wall, child({ light: { kind: 'point', range: 3 } })]), ([red]) => red > 150),
  ).toEqual(near(1));

  const lens = { camera: { projection: 'orthographic', vertical_size: 10, near: -1, far: 1 } };
  const seen = await draw(
    [PARENT, child(lens), entity('mark', sprite('red'), { at: [-0.5, 3, 0] })],
    THROUGH_CAMERA,
  );
  expect(centreOf(seen)).toEqual([160, 100]);

  const grid = entity(
    'grid',
    { tile_grid: { columns: 4, rows: 4 } },
    { at: [0.5, 1.5, 0], parent: 'parent' },
  );
  const piece = entity('piece', { 'grid.placement': { grid: 'grid', cell: [1, 0] } }, { at: [4, 4, 0] });
  expect(
    centreOf(await draw([PARENT, grid, piece, entity('hat', sprite('red'), { parent: 'piece' })])),
  ).toEqual([cx, cy]);

  await easel.show(
    [
      PARENT,
      child({
        'effect.burst': {
          texture: 'white.png',
          count: 0,
          speed: 4,
          spread: 0,
          lifetime: 1,
          drag: 1,
          tint: [0, 0, 1, 1],
        },
      }),
    ],
    FILES,
    { mode: 'edit' },
  );
  await easel.run(({ scene }) => scene.highlight([scene.world.require('child')]));
  const ring = (await easel.draw(VIEW)).find(([red, , blue]) => red === 0 && blue > 20);
  expect([ring.left + 80, ring.bottom - 80]).toEqual(near(2));
});

test('solids hide each other by depth, pixel by pixel, and a higher layer still wins', async () => {
  const shot = await draw(
    [
      CAMERA,
      // Its centre is the nearest, but the beam pierces it.
      entity('slab', cube('green'), { at: [0, 0, 1], scale: [3, 3, 0.2] }),
      entity('beam', cube('red'), { at: [0, 0, -1], scale: [0.5, 0.5, 6] }),
      entity('behind', sprite('blue'), { at: [2, 0, 0], scale: [2, 1, 1] }),
      entity('above', sprite('blue', { layer: 1 }), { at: [-1, 0, 0], scale: [0.5, 0.5, 1] }),
    ],
    THROUGH_CAMERA,
  );
  expect(colorsAt(shot, [0, 0], [0, 1.2], [1.5, 0], [2.5, 0], [-1, 0]).map(brightest)).toEqual([
    'red',
    'green',
    'green',
    'blue',
    'blue',
  ]);
  expect(
    await easel.run(({ scene }) => scene.pick([100, 100]).map((handle) => scene.world.get(handle).id)),
  ).toEqual(['beam', 'slab']);
});

test('voxels and tile volumes shrink with distance and hide what is behind them', async () => {
  const volume = {
    tile_grid: { columns: 1, rows: 1, space: 'solid' },
    tile_volume: { tileset: 'blocks.tileset', cells: [{ position: [0, 0, 0], tile: 'green' }] },
  };
  const edits = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
    [1, 1, 0],
  ].map((at) => ({ at, block: 'red' }));
  const shot = await draw(
    [
      CAMERA,
      entity('voxels', { voxel_world: { ...VOXEL, edits } }, { at: [-1, -1, -1] }),
      entity('volume', volume, { at: [-0.5, -0.5, 0] }),
    ],
    THROUGH_CAMERA,
  );
  expect(shot.find((color) => brightest(color) === 'red')).toMatchObject({ left: 80, right: 120 });
  const front = shot.find((color) => brightest(color) === 'green');
  expect([front.right - front.left, brightest(shot.at(100, 100))]).toEqual([25, 'green']);

  await easel.run(({ scene: { world } }) =>
    world.patchComponent(world.require('voxels'), 'sindri.voxel_world', [
      { path: ['edits', 0, 'block'], value: '' },
    ]),
  );
  expect((await easel.draw(THROUGH_CAMERA)).at(82, 118)).toEqual(BLACK);
});

test('a point light falls off to its range, and a spot light keeps to its cone', async () => {
  const wall = entity('wall', { sprite: { texture: 'white.png' } }, { scale: [10, 10, 1] });
  const unlit = entity('unlit', { sprite: { texture: 'white.png', unlit: true } }, { at: [-4, -4, 1] });
  const point = await draw([
    wall,
    unlit,
    entity('lamp', { light: { kind: 'point', color: [1, 1, 1], intensity: 0.6, range: 4 } }),
  ]);
  for (const distance of [0.5, 1, 2, 3, 4.5]) {
    const expected = 255 * (0.35 + 0.6 * Math.max(1 - distance / 4, 0) ** 2);
    expect(Math.abs(point.at(...pixelOf(distance, 0))[0] - expected)).toBeLessThan(3);
  }
  expect(colorsAt(point, [-4, -4])).toEqual([WHITE]);

  const spot = await draw([
    wall,
    entity(
      'lamp',
      { light: { kind: 'spot', range: 40, inner_angle: 0.7, outer_angle: Math.PI / 4 } },
      { at: [0, 0, 2] },
    ),
  ]);
  const { left, right } = spot.find(([red]) => red > 92);
  expect(Math.abs(right - left - 80)).toBeLessThanOrEqual(2);
});

test('only the first sun counts, and it lights the sides and normal maps that face it', async () => {
  const sun = (id: string, rotation: number[]): object =>
    entity(id, { light: { color: [1, 1, 1] } }, { rotation });
  const white = { mesh: { primitive: 'cube', texture: 'white.png' } };
  const bumpy = (id: string, x: number): object =>
    entity(id, { sprite: { texture: 'white.png', normal_map: `${id}.png` } }, { at: [x, 3, 0] });
  await easel.show(
    [
      sun('a', [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)]),
      sun('b', [0, 0, 0, 1]),
      bumpy('right', 2),
      bumpy('left', -2),
      entity('box', white, {
        rotation: [0, Math.sin(Math.PI / 8), 0, Math.cos(Math.PI / 8)],
        scale: [2, 2, 2],
      }),
    ],
    { ...FILES, 'right.png': png([[[218, 128, 218]]]), 'left.png': png([[[37, 128, 218]]]) },
  );
  const levels = colorsAt(await easel.draw(VIEW), [0.7, 0], [-0.7, 0], [2, 3], [-2, 3]).map(([red]) =>
    Math.round(red / 25.5 - 0.1),
  );
  expect(levels).toEqual([10, 3, 10, 3]);
});

test('UI keeps to its anchors at any shape of screen, and to its parent', async () => {
  const image = (frame: string, anchor: string, rest = {}): Record<string, object> => ({
    'ui.image': { texture: `four.png#${frame}`, anchor, ...rest },
  });
  await easel.show(
    [
      entity('corner', image('red', 'top_left'), { at: [0.2, -0.2, 0], scale: [0.4, 0.4, 1] }),
      entity('panel', image('green', 'bottom_right'), { at: [-0.5, 0.3, 0], scale: [1, 0.6, 1] }),
      entity('inner', image('blue', 'left'), { at: [0.1, 0, 0], scale: [0.2, 0.2, 1], parent: 'panel' }),
      entity('bar', image('yellow', 'top', { fill: { amount: 0.25, from: 'right' } }), {
        at: [0, -0.1, 0],
        scale: [0.8, 0.2, 1],
      }),
      entity('label', {
        'ui.text': {
          text: 'HH {}',
          values: [7],
          font: 'builtin:sans',
          font_size: 0.3,
          line_height: 0.3,
          anchor: 'bottom_left',
        },
      }),
    ],
    FILES,
  );
  for (const width of [240, 400]) {
    const shot = await easel.draw({ ...VIEW, centre: [50, 9], width });
    expect(shot.find(is(RED))).toMatchObject({ left: 0, top: 0, right: 40, bottom: 40 });
    expect(shot.find(is(GREEN))).toMatchObject({ left: width - 100, top: 140, right: width, bottom: 200 });
    expect(shot.find(is(BLUE))).toMatchObject({
      left: width - 100,
      top: 160,
      right: width - 80,
      bottom: 180,
    });
    expect(shot.find(is(YELLOW))).toMatchObject({ left: width / 2 + 20, right: width / 2 + 40 });
    const text = shot.find(is(WHITE));
    expect([text.left < 8, text.top > 168, text.count > 50]).toEqual([true, true, true]);
  }
});

test('tiles flip as in Tiled, and show no seam at an awkward zoom and angle', async () => {
  const flips = [0, 1, 2, 4, 5];
  const flipped = await draw([
    entity('map', {
      tilemap: tilemap(5, [0, 1, 2, 3, 4], { palette: ['', '', '', '', ''] }),
      'kiln.tilemap': { flips },
    }),
  ]);
  expect(flips.map((_, at) => colorsAt(flipped, [at + 0.25, -0.25], [at + 0.75, -0.25]))).toEqual([
    [RED, GREEN],
    [GREEN, RED],
    [BLUE, YELLOW],
    [RED, BLUE],
    [BLUE, RED],
  ]);

  for (const extra of [{}, { art_offset: [0.25, 0] }]) {
    const map = {
      tilemap: tilemap(60, Array<number>(3600).fill(1), { tint: [1, 1, 1, 0.4] }),
      'kiln.tilemap': extra,
    };
    const shot = await draw([entity('map', map, { at: [-20, 30, 0], rotation: [0, 0, -0.1, 0.99] })], {
      ...VIEW,
      pixelsPerUnit: 13.37,
    });
    expect(shot.find(is([0, 102, 0])).count).toBe(200 * 200);
  }
});

test('isometric, staggered and oversized tiles lie where their cells are', async () => {
  const shot = await draw([
    entity(
      'iso',
      { tilemap: tilemap(2, [null, 1, 2, null], { projection: 'isometric', tile_size: [2, 1] }) },
      { at: [-3, 4, 0] },
    ),
    entity(
      'staggered',
      { tilemap: tilemap(1, [0, 3], { tile_size: [2, 1] }), 'kiln.tilemap': { stagger: {} } },
      { at: [1, 4, 0] },
    ),
    entity('tall', {
      tilemap: tilemap(1, [0, 1]),
      'kiln.tilemap': { art_size: [1, 1.5], art_offset: [0.5, 0] },
    }),
  ]);
  expect(colorsAt(shot, [-2, 3.5], [-4, 3.5], [-3, 4.3])).toEqual([GREEN, BLUE, BLACK]);
  expect(colorsAt(shot, [1.5, 3.5], [2.5, 3.3], [3.5, 2.7])).toEqual([RED, YELLOW, YELLOW]);
  expect(colorsAt(shot, [1, 0.4], [1, -0.6], [0.4, -0.2], [1, -2.1])).toEqual([RED, GREEN, BLACK, BLACK]);
});

test('in a subtree that sorts by Y, a sprite stands between the rows of tall tiles and on flat ones', async () => {
  const inYard = (x: number, y: number) => ({ parent: 'yard', at: [x, y, 0] as const });
  const tall = { 'kiln.tilemap': { art_size: [1, 3] } };
  const shot = await draw([
    entity('yard', { 'kiln.sort_y': {} }),
    entity('trees', { tilemap: tilemap(1, [0, null, 1]), ...tall }, inYard(-3, 0)),
    entity('walker', sprite('blue'), { ...inYard(-2.5, 0), scale: [2, 3, 1] }),
    entity(
      'blocks',
      { tilemap: tilemap(2, [0, null, null, 1], { projection: 'isometric', tile_size: [1, 2] }), ...tall },
      inYard(0, 0),
    ),
    entity('climber', sprite('blue'), { ...inYard(0, 0), scale: [2, 2, 1] }),
    entity('z_floor', { tilemap: tilemap(1, [3, 3, 3]) }, inYard(3, 0)),
    entity('sitter', sprite('blue'), inYard(3.5, -1.2)),
  ]);
  expect(colorsAt(shot, [-2.5, 1.8], [-2.5, 0.5], [-2.5, -0.5])).toEqual([RED, BLUE, GREEN]);
  expect(colorsAt(shot, [0, 1.5], [0, 0.5], [0, -0.5])).toEqual([RED, BLUE, GREEN]);
  expect(colorsAt(shot, [3.5, -0.3], [3.5, -1.5], [3.5, -2.5])).toEqual([YELLOW, BLUE, YELLOW]);
});

test('sprite clips and tiles play with the clock, and rest while editing', async () => {
  const clips = { blink: { frames: ['green', 'blue'], seconds_per_frame: 0.5 } };
  const animations = {
    red: [
      { frame: 'green', seconds: 0.5 },
      { frame: 'blue', seconds: 0.5 },
    ],
  };
  const entities = [
    entity(
      'sprite',
      { ...sprite('red'), 'animation.sprite': { clips, playing: 'blink' } },
      { at: [-2, 0, 0] },
    ),
    entity('map', { tilemap: tilemap(1, [0]), 'kiln.tilemap': { animations } }),
  ];
  const at = async (seconds: number): Promise<Rgb[]> =>
    colorsAt(await easel.draw(VIEW, { seconds }), [-2, 0], [0.5, -0.5]);
  await easel.show(entities, FILES);
  expect([await at(0.1), await at(0.6), await at(1.1)]).toEqual([
    [GREEN, GREEN],
    [BLUE, BLUE],
    [GREEN, GREEN],
  ]);
  await easel.show(entities, FILES, { mode: 'edit' });
  expect(await at(0.6)).toEqual([GREEN, GREEN]);

  const held = { red: { animation: [animations.red[0], { frame: 'blue', seconds: 0 }] } };
  const [path, sheet] = Object.entries(FILES).find(([name]) => name.endsWith('.sheet'));
  await easel.show([entity('map', { tilemap: tilemap(1, [0]) })], {
    ...FILES,
    [path]: { ...sheet, editor: { tiles: held } },
  });
  expect([(await at(0.1))[1], (await at(0.6))[1], (await at(1.1))[1]]).toEqual([GREEN, BLUE, BLUE]);
});

test('parallax, billboards, sliced borders and shape options', async () => {
  const far = await draw(
    [
      entity('sky', { 'kiln.parallax': { factor: [0.25, 1] } }),
      entity('cloud', sprite('red'), { parent: 'sky' }),
    ],
    { ...VIEW, centre: [12, 0] },
  );
  expect(far.find(isDrawn)).toMatchObject({ left: 30, right: 50 });
  expect(await easel.run(({ scene }) => scene.pick([40, 100]).length)).toBe(1);

  const edgeOn = await draw(
    [
      CAMERA,
      entity('sign', sprite('red', { billboard: true }), { rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] }),
    ],
    THROUGH_CAMERA,
  );
  expect(edgeOn.find(isDrawn).count).toBe(400);

  const frame = {
    'frame.png': png([
      [RED, RED, RED],
      [RED, BLUE, RED],
      [RED, RED, RED],
    ]),
    'frame.sheet': { format_version: 1, borders: { '': [1, 1, 1, 1] } },
  };
  await easel.show(
    [
      entity(
        'box',
        { sprite: { texture: 'frame.png', draw: 'sliced', border_scale: 0.25 } },
        { scale: [8, 2, 1] },
      ),
    ],
    frame,
  );
  expect((await easel.draw(VIEW)).find(is(BLUE))).toMatchObject({
    left: 25,
    top: 85,
    right: 175,
    bottom: 115,
  });

  const dial = {
    kind: 'ellipse',
    fill: [1, 0, 0, 1],
    stroke: [0, 1, 0, 1],
    stroke_width: 0.1,
    sweep_turns: 0.75,
  };
  const glow = entity('glow', { shape: { fill: [0, 0, 1, 1], blend: 'add' } }, { at: [1, 1, 1] });
  const shapes = await draw([entity('dial', { shape: dial }, { scale: [8, 8, 1] }), glow]);
  expect(colorsAt(shapes, [2, -1], [3.6, 0.2], [-2, 2], [3.5, 3.5], [1, 1])).toEqual([
    RED,
    GREEN,
    BLACK,
    BLACK,
    [255, 0, 255],
  ]);
});

test('missing, damaged and oversized images get a placeholder and a problem, and heal', async () => {
  const huge = png([[WHITE]]);
  huge.writeUInt32BE(100_000, 16);
  const textures = ['gone.png', 'broken.png', 'huge.png', 'four.png#pink'];
  await easel.show(
    [
      ...textures.map((texture, at) => entity(texture, { sprite: { texture } }, { at: [at * 2 - 4, 0, 0] })),
      entity('model', { model: { asset: 'tree.glb' } }, { at: [0, 3, 0] }),
      entity('instance', {}, { at: [4, 0, 0], prefab: { source: 'gone.prefab' } }),
    ],
    { ...FILES, 'broken.png': 'not an image', 'huge.png': huge },
    { mode: 'edit' },
  );
  const shot = await easel.draw(VIEW);
  for (const x of [-4, -2, 0, 2, 4]) expect(colorsAt(shot, [x - 0.4, 0.4])).toEqual([PLACEHOLDER]);
  const messages = (): Promise<Record<string, string>> =>
    easel.run(({ scene }) =>
      Object.fromEntries(scene.problems.map((problem) => [problem.entity, problem.message])),
    );
  expect(await messages()).toEqual({
    'gone.png': expect.stringContaining('is missing'),
    'broken.png': expect.stringContaining('damaged'),
    'huge.png': expect.stringContaining('100,000'),
    'four.png#pink': expect.stringContaining('no frame "pink"'),
    model: expect.stringContaining('tree.glb'),
    instance: expect.stringContaining('gone.prefab'),
  });

  easel.files['gone.png'] = png([[GREEN]]);
  await easel.run(({ scene }) => scene.assets.invalidate(['art/gone.png']));
  expect(colorsAt(await easel.draw(VIEW), [-4, 0])).toEqual([GREEN]);
  expect(Object.keys(await messages())).not.toContain('gone.png');
});

test('after random edits, pans and zooms, the picture is what a fresh view draws', async () => {
  const entities = Array.from({ length: 80 }, (_, at) =>
    entity(
      `e${at}`,
      at % 9 === 8
        ? { shape: { kind: 'ellipse', fill: [1, 1, 1, 1] } }
        : sprite(['red', 'green', 'blue'][at % 3]),
      {
        at: [(at % 7) - 3, (at % 5) - 2, 0],
        parent: at > 9 ? `e${at >> 2}` : undefined,
      },
    ),
  );
  await easel.show(
    [
      ...entities,
      entity(
        'map',
        { tilemap: tilemap(50, Array<number>(2500).fill(3), { layer: -5 }) },
        { at: [-25, 25, 0] },
      ),
    ],
    FILES,
    { mode: 'edit' },
  );
  const mismatches = await easel.run(async (page, start) => {
    const { world } = page.scene;
    let [seed, view] = [7, start];
    const random = (count: number): number => (seed = (seed * 48271) % 2147483647) % count;
    const edits = [
      (handle: Handle) =>
        world.setTransform(handle, {
          position: [random(21) - 10, random(21) - 10, random(4) ? 0 : 1],
          rotation: [0, 0, 0, 1],
          scale: [1, 1, 1],
        }),
      (handle: Handle) =>
        world.setComponent(handle, 'sindri.sprite', {
          texture: ['white.png', 'four.png', 'four.png#red'][random(3)],
          layer: random(2),
        }),
      (handle: Handle) => world.update(handle, { disabled: random(3) === 0 }),
      (handle: Handle) => world.setParent(handle, undefined),
      (handle: Handle) => world.childrenOf(handle).size === 0 && world.spawn(world.despawn(handle)[0]),
      () =>
        world.patchComponent(world.require('map'), 'sindri.tilemap', [
          { path: ['tiles', 1020 + random(10) * 50 + random(10)], value: random(4) },
        ]),
      () => (view = { ...view, centre: [view.centre[0] + random(5) / 2 - 1, 0] }),
      () => (view = { ...view, pixelsPerUnit: [4, 10, 20, 40][random(4)] }),
    ];
    const found: number[] = [];
    for (let step = 1; step <= 240; step++) {
      edits[random(edits.length)](world.require(`e${random(80)}`));
      page.render(view);
      if (step % 8 === 0 && (await page.draw(view, {})) !== (await page.drawAfresh(view, 'edit')))
        found.push(step);
    }
    return found;
  }, VIEW);
  expect(mismatches).toEqual([]);
});

test('what is lifted and carried looks as it does once moved, even from far out of view', async () => {
  await easel.show(
    [
      entity('still', sprite('green')),
      entity('far', {}, { at: [500, 0, 0] }),
      entity('sprite', { sprite: { texture: 'four.png' } }, { at: [1, 1, 0], parent: 'far' }),
      entity('map', { tilemap: tilemap(2, [0, 1, 2, 3]) }, { at: [-2, 0, 0], parent: 'far' }),
    ],
    FILES,
  );
  const [before, carried, moved] = await easel.run(async (page, view) => {
    const { scene } = page;
    const far = scene.world.require('far');
    const to = { position: [1, 0, 0], rotation: [0, 0, 1, 0], scale: [2, 2, 1] } as const;
    scene.lift(scene.world.subtree(far));
    const pictures = [await page.draw(view, {})];
    scene.carry(scene.world.worldTransform(far), to);
    pictures.push(await page.draw(view, {}));
    scene.world.setTransform(far, to);
    return [...pictures, await page.draw(view, {})];
  }, VIEW);
  expect([carried === moved, carried === before]).toEqual([true, false]);
});

test('the loader finds nested prefabs and images from the scene folder upwards, in a movable container', async () => {
  const prefab = (root: object): object => ({ format_version: 1, entities: [root] });
  await easel.show([], {
    ...FILES,
    'levels/one.scene': {
      format_version: 10,
      entities: [entity('a', {}, { prefab: { source: 'prefabs/outer.prefab' } })],
    },
    'prefabs/outer.prefab': prefab({ id: 'outer', prefab: { source: 'prefabs/inner.prefab' } }),
    'prefabs/inner.prefab': prefab(entity('inner', sprite('red'))),
  });
  await easel.run(async (page) => {
    await page.load('levels/one.scene', {});
    page.scene.container.scale.set(0.5);
    page.scene.container.position.set(100, 0);
  });
  expect((await easel.draw(VIEW)).find(is(RED))).toMatchObject({
    left: 145,
    top: 45,
    right: 155,
    bottom: 55,
  });
});

test('without WebGL the canvas renderer draws the flat things, and says what it cannot', async () => {
  const flat = [
    entity(
      'sprite',
      { sprite: { texture: 'four.png', tint: [1, 0, 1, 1] } },
      { at: [-3, 3, 0], scale: [2, 2, 1] },
    ),
    entity(
      'shape',
      { shape: { fill: [0, 1, 0, 1], stroke: [1, 1, 1, 1], stroke_width: 0.25 } },
      { at: [3, 3, 0], scale: [2, 2, 1] },
    ),
    entity('map', { tilemap: tilemap(2, [0, 1], { palette: ['', ''] }), 'kiln.tilemap': { flips: [5, 2] } }),
  ];
  const expected = await draw(flat);
  const plain = await Easel.open({ webgl: false });
  try {
    await plain.show([...flat, entity('cube', cube('red'), { at: [0, -3, 0] })], FILES);
    expect((await plain.draw(VIEW)).image.data.equals(expected.image.data)).toBe(true);
    expect(await plain.run(({ renderer, scene }) => [renderer.name, scene.problems[0].code])).toEqual([
      'canvas',
      'no-webgl',
    ]);
    expect(plain.errors).toEqual([]);
  } finally {
    await plain.close();
  }
});
