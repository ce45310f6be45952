import { describe, expect, it } from 'vitest';
import { angle2d } from '../../core/math';
import { solidTileOutlines } from '../../core/play';
import { at, body, box, define, expectNear, PARENT, play, script } from './support';

const FLOOR = { id: 'floor', ...at(0, -0.5), components: box(50, 0.5) };
const LOG = define(`
  collisionStart({ scene }, other) { (scene.shared.log ??= []).push("start " + other.id); },
  collisionEnd({ scene }, other) { scene.shared.log.push("end " + other.id); },`);

function tilemap(rows: string[], more: object = {}): Record<string, never> {
  const tiles = [...rows.join('')].map((cell) => (cell === '.' ? null : '#+~'.indexOf(cell)));
  const map = {
    texture: 't.png',
    palette: ['rock', 'brick', 'water'],
    columns: rows[0].length,
    rows: rows.length,
    tiles,
    ...more,
  };
  return { 'sindri.tilemap': map, 'kiln.tilemap': { solid: ['rock', 'brick'] } } as never;
}

describe('bodies', () => {
  it('a child starts at its world pose, falls in the world, and is written back as a local transform', async () => {
    const { game, run, pose } = await play([
      PARENT,
      FLOOR,
      { id: 'crate', parent: 'parent', ...at(1, 2, 3), components: { ...body(), ...box() } },
    ]);
    run();
    expectNear(pose('crate').position, [6, 7], 1);
    run(240);
    // The parent's scale doubles the box, so its centre rests one unit up.
    expectNear(pose('crate').position, [6, 1, 3], 1);
    expect(angle2d(pose('crate'))).toBeCloseTo(Math.PI / 2, 2);
    const { transform } = game.world.get(game.world.require('crate'));
    expectNear(transform?.position, [-2, 2, 3], 1);
    expect(transform?.scale).toEqual([1, 1, 1]);
  });

  it('a body inside a moving body keeps its own motion', async () => {
    const drifting = (velocity: number[], spin: number): object =>
      body('kinematic_velocity', { linear_velocity: velocity, angular_velocity: spin });
    const { run, pose } = await play([
      { id: 'inner', parent: 'parent', ...at(1, 0), components: drifting([0, 1], 0) },
      { ...PARENT, components: drifting([3, 0], 1) },
    ]);
    run(60);
    expectNear(pose('parent').position, [13, 5]);
    expectNear(pose('inner').position, [10, 8]);
    expect(angle2d(pose('inner'))).toBeCloseTo(Math.PI / 2, 3);
  });

  it("a child's collider belongs to the body above it", async () => {
    const { run, pose } = await play([
      FLOOR,
      { id: 'table', ...at(0, 5), components: { ...body('dynamic', { lock_rotation: true }), ...box() } },
      { id: 'leg', parent: 'table', ...at(0, -0.9), components: box() },
    ]);
    run(180);
    expectNear(pose('table').position, [0, 1.4], 1);
  });

  it('takes gravity from the scene, and leaves disabled entities out', async () => {
    const { run, pose } = await play([
      { id: 'world', components: { 'sindri.physics2d.world': { gravity: [2, 0] } } },
      { id: 'off', disabled: true },
      { id: 'wall', parent: 'off', ...at(1.2, 0), components: box() },
      { id: 'ball', ...at(0, 0), components: { ...body(), ...box() } },
    ]);
    run(120);
    expectNear(pose('ball').position, [4, 0], 1);
  });

  it('honours all 32 layers', async () => {
    const on = (bit: number): object => ({ layers: { memberships: 2 ** bit, filter: 2 ** bit } });
    const { run, pose } = await play([
      { ...FLOOR, components: box(50, 0.5, on(31)) },
      { id: 'same', ...at(0, 1), components: { ...body(), ...box(0.5, 0.5, on(31)) } },
      { id: 'other', ...at(3, 1), components: { ...body(), ...box(0.5, 0.5, on(30)) } },
    ]);
    run(90);
    expect(pose('same').position[1]).toBeCloseTo(0.5, 1);
    expect(pose('other').position[1]).toBeLessThan(-5);
  });

  it('a sensor under a turned parent reports one start and one end, and stops nothing', async () => {
    const sensors = {
      ...box(0.5, 0.5, { sensor: true }),
      'sindri.physics2d.collider#more': {
        pieces: [{ shape: { shape: 'circle', radius: 0.6 }, sensor: true }],
      },
    };
    const { game, run } = await play(
      [
        PARENT,
        { id: 'gate', parent: 'parent', ...at(0, 5), components: sensors },
        { id: 'ball', ...at(0, 9), components: { ...body(), ...box(), ...script('log.ts') } },
      ],
      { 'log.ts': LOG },
    );
    run(120);
    expect(game.shared.log).toEqual(['start gate', 'end gate']);
  });

  it('ends a collision when the other entity is despawned', async () => {
    const { game, run } = await play(
      [
        { ...FLOOR, components: { ...FLOOR.components, ...script('vanish.ts') } },
        { id: 'ball', ...at(0, 0.6), components: { ...body(), ...box(), ...script('log.ts') } },
      ],
      { 'log.ts': LOG, 'vanish.ts': define('collisionStart({ self }) { self.despawn(); }') },
    );
    run(60);
    expect(game.shared.log).toEqual(['start floor', 'end floor']);
  });

  it('carries a chain of colliders 10,000 deep', async () => {
    const chain = Array.from({ length: 10_000 }, (_, i) => ({
      id: `e${i}`,
      parent: i ? `e${i - 1}` : undefined,
      ...at(2, 0),
      components: box(),
    }));
    const { run, pose } = await play([
      ...chain,
      { id: 'ball', ...at(20_000, 1.5), components: { ...body(), ...box() } },
    ]);
    run(40);
    expect(pose('ball').position[1]).toBeCloseTo(1, 1);
  });
});

describe('solid tiles', () => {
  it('merge into few blocks, across palette entries', () => {
    const outlines = solidTileOutlines(tilemap(['#+~.', '+#..', '####']));
    expect(outlines.map((outline) => outline.join(' '))).toEqual([
      '0,-2 2,-2 2,0 0,0',
      '0,-3 4,-3 4,-2 0,-2',
    ]);
  });

  it('are diamonds round the centres of an isometric map', () => {
    const [quad] = solidTileOutlines(tilemap(['.#'], { projection: 'isometric', tile_size: [2, 1] }));
    expectNear(quad.flat(), [0, -0.5, 1, -1, 2, -0.5, 1, 0]);
  });

  it('collide under a moved, turned and scaled parent', async () => {
    const { run, pose } = await play([
      PARENT,
      { id: 'map', parent: 'parent', components: tilemap(['##', '~~']) },
      { id: 'stopped', ...at(11, 12), components: { ...body(), ...box() } },
      { id: 'sunk', ...at(13, 12), components: { ...body(), ...box() } },
    ]);
    run(180);
    expectNear(pose('stopped').position, [11, 9.5], 1);
    expect(pose('sunk').position[1]).toBeLessThan(0);
  });

  it.each([
    ['mirrored', {}, [-1, 1, 1], [-1.5, 0.5]],
    ['isometric', { projection: 'isometric', tile_size: [2, 1] }, [1, 1, 1], [0, 1]],
  ])('collide when %s', async (_name, more, scale, rest) => {
    const { run, pose } = await play([
      { id: 'map', transform_3d: { scale }, components: tilemap(['##'], more) },
      { id: 'box', ...at(rest[0], 3), components: { ...body('dynamic', { lock_rotation: true }), ...box() } },
    ]);
    run(90);
    expectNear(pose('box').position, rest, 1);
  });

  it('stop a very fast body that asks for continuous collision', async () => {
    const fast = body('dynamic', { linear_velocity: [0, -300], continuous_collision: true });
    const { run, pose } = await play([
      { id: 'map', components: tilemap(['###']) },
      { id: 'box', ...at(1.5, 8), components: { ...fast, ...box(0.1, 0.1) } },
    ]);
    run(10);
    expect(pose('box').position[1]).toBeGreaterThan(0);
  });

  it('have no seam on which a box catches as it slides down a wall', async () => {
    const rows = Array.from({ length: 12 }, (_, row) => (row % 2 ? '#.' : '##'));
    const { run, pose } = await play(
      [
        { id: 'map', components: tilemap(rows) },
        {
          id: 'box',
          ...at(-0.5, -0.5),
          components: {
            ...body('dynamic', { lock_rotation: true }),
            ...box(0.5, 0.4, { friction: 0 }),
            ...script('push.ts'),
          },
        },
      ],
      { 'push.ts': define('update({ self }) { self.velocity = [8, self.velocity[1]]; }') },
    );
    run(80);
    expect(pose('box').position[1]).toBeLessThan(-8.5);
  });
});
