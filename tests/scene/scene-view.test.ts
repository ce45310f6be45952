import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { BUILT_IN_COMPONENTS } from '../../core/components';
import type { JsonObject } from '../../core/json/value';
import { IDENTITY, quatFromAngle, quatFromEuler, type Transform3D } from '../../core/math';
import { World, type Handle } from '../../core/world';
import { Projection, SceneView } from '../../renderer/drawing';

const VIEW = { centre: [0, 0], pixelsPerUnit: 10, width: 200, height: 200 } as const;
const SPRITE = { 'sindri.sprite': { texture: 'procedural:checkerboard' } };
const at = (x: number, y: number, rest: Partial<Transform3D> = {}): Transform3D => ({
  ...IDENTITY,
  position: [x, y, 0],
  ...rest,
});

function viewOf(world: World): SceneView {
  const view = new SceneView({ world, assets: { url: () => undefined }, mode: 'edit' });
  view.update(VIEW);
  return view;
}

test("picking goes front to back, and a group's marker yields to its child", () => {
  const world = new World();
  const group = world.spawn({ id: 'group', transform: IDENTITY });
  const child = world.spawn({ id: 'a', components: SPRITE }, group);
  const sibling = world.spawn({ id: 'b', components: SPRITE }, group);
  const spawnPoint = world.spawn({ id: 'spawn', transform: IDENTITY });
  expect(viewOf(world).pick([100, 100])).toEqual([spawnPoint, sibling, child, group]);
});

test('a box selects by the turned outline, not by its bounds', () => {
  const world = new World();
  const handle = world.spawn({
    components: SPRITE,
    transform: at(0, 0, { rotation: quatFromAngle(Math.PI / 4), scale: [10, 1, 1] }),
  });
  const view = viewOf(world);
  expect(view.pickBox({ x: 65, y: 65, width: 10, height: 10 })).toEqual([]);
  expect(view.pickBox({ x: 125, y: 65, width: 10, height: 10 })).toEqual([handle]);
  expect(view.pickBox({ x: 125, y: 65, width: 10, height: 10 }, { enclosed: true })).toEqual([]);
  expect(view.outlineOf(handle)).toHaveLength(4);
});

test('moving the root of a chain 10,000 deep moves its tip', () => {
  const world = new World();
  const root = world.spawn({ transform: IDENTITY });
  let tip: Handle = root;
  for (let depth = 0; depth < 10_000; depth++)
    tip = world.spawn({ components: SPRITE, transform: at(1, 0) }, tip);
  const view = viewOf(world);
  world.setTransform(root, at(-10_000, 0));
  expect(view.pick([100, 100])).toEqual([tip]);
  expect(view.boundsOf([root])).toEqual({ min: [-10_000, -0.5, 0], max: [0.5, 0.5, 0] });
});

test('a placed entity follows its grid, also one that arrives later', () => {
  const world = new World();
  const piece = world.spawn({
    components: { ...SPRITE, 'sindri.grid.placement': { grid: 'grid', cell: [2, 0] } },
  });
  const view = viewOf(world);
  const grid = world.spawn({ id: 'grid', components: { 'sindri.tile_grid': { columns: 4, rows: 4 } } });
  expect(view.poseOf(piece)?.position).toEqual([2.5, -0.5, 0]);
  world.setTransform(grid, at(1, 1));
  expect(view.pick([135, 95])).toEqual([piece]);
});

test('entities that share a fault share one problem, which goes with them', async () => {
  const world = new World();
  const handles = ['a', 'b'].map((id) =>
    world.spawn({ id, components: { 'sindri.sprite': { texture: 'gone.png' } } }),
  );
  const view = viewOf(world);
  const reports: string[][] = [];
  view.problemsChanged.on((problems) => reports.push(problems.map(({ message }) => message)));
  await view.ready();
  view.update(VIEW);
  for (const handle of handles) world.despawn(handle);
  view.update(VIEW);
  expect(reports).toEqual([['The image "gone.png" is missing. (2 entities)'], []]);
});

test('no value in any field makes a drawer fail', () => {
  const types = [
    'sprite',
    'shape',
    'mesh',
    'tilemap',
    'tile_grid',
    'tile_volume',
    'light',
    'camera',
    'ui.image',
    'ui.shape',
  ];

  const number = fc.constantFrom(0, -1, 0.5, 3, 1e9, -1e30);
  const odd = fc.oneof(
    number,
    fc.array(number, { maxLength: 4 }),
    fc.constantFrom(null, '', 'sliced', 'isometric', {}, [[]]),
  );
  const damaged = fc.constantFrom(...types).chain((name) => {
    const definition = BUILT_IN_COMPONENTS.get(`sindri.${name}`)!;
    const payload = definition.create() as JsonObject;
    const fields = fc.dictionary(fc.constantFrom(...Object.keys(definition.read(payload) as object)), odd);
    return fields.map((values) => [definition.type, { ...payload, ...values }] as const);
  });
  const property = fc.property(fc.array(damaged, { maxLength: 3 }), number, (entries, scale) => {
    const world = new World();
    world.spawn({
      components: Object.fromEntries(entries) as JsonObject,
      transform: at(0, 0, { scale: [scale, 1, 1] }),
    });
    const view = viewOf(world);
    view.pick([100, 100]);
    expect(view.problems.filter(({ code }) => code === 'internal')).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('text of size 0 stops shrinking to fit its box', () => {
  let measured = 0;
  const measureText = () => {
    if (++measured > 1000) throw new Error('It never stops.');
    return { width: 1 };
  };
  vi.stubGlobal(
    'OffscreenCanvas',
    class {
      getContext = () => ({ measureText });
    },
  );
  const world = new World();
  const text = {
    text: 'a',
    font_size: 0,
    line_height: 2,
    bounds: [1, 1],
    auto_size: { enabled: true, min: 0 },
  };
  world.spawn({ components: { 'sindri.ui.text': text } });
  expect(viewOf(world).problems).toEqual([]);
  expect(measured).toBeGreaterThan(0);
});

test('a perspective projection takes a pixel to the world and back', () => {
  const lens = { projection: 'perspective', verticalFovDegrees: 50, near: 0.1, far: 100 } as const;
  const projection = new Projection({
    transform: { position: [3, 2, 9], rotation: quatFromEuler([-0.2, 0.3, 0.1]) },
    lens,
    width: 300,
    height: 200,
  });
  expect(projection.toScreen(projection.toWorld([40, 150], 1)!)).toEqual([
    expect.closeTo(40),
    expect.closeTo(150),
  ]);
  expect(projection.toScreen([3, 2, 20])).toBeUndefined();
});
